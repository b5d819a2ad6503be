// The numbers in a frame, in words. docs/numbers.md explains the steps.
import Foundation

private struct Reading {
    let text: String, unit: String, isPressure: Bool
}

private func isCode(_ text: String) -> Bool { text.first?.isLetter ?? false }

struct NumberReader {
    let finder: Model, reader: Model, layout: Model, words: Json

    func answer(_ frame: Frame) throws -> Answer {
        let decided = try Search(finder: finder, reader: reader, layout: layout, frame: frame).run()
        let stated: [Double] = decided["stated"]!
        let numbers: [Reading] = stated.indices.filter { stated[$0] > 0 }.flatMap { groups(decided, $0) }
        let verdict = layout.config["verdicts"].items[ranked(decided["verdict"]!)[0]].text
        return spoken(words, verdict, inWords(numbers), stated: numbers.map(\.text))
    }

    /// A number for each group of digits in a row of the layout. The unit is that of the last.
    private func groups(_ decided: [String: [Double]], _ row: Int) -> [Reading] {
        let labels = reader.config["labels"].items, signs: [Double] = decided["signs"]!
        let longest = signs.count / Int(layout.config["rows"].number)
        let spelled: [String] = signs.dropFirst(row * longest).prefix(longest).map { labels[Int($0.rounded())].text }
        let whole = spelled.joined().trimmingCharacters(in: .whitespaces)
        let unit = reader.config["details"]["unit"].items[Int(decided["unit"]![row].rounded())].text
        let texts: [String] = isCode(whole) ? [whole] : whole.split(separator: " ").map(String.init)
        let isPressure = decided["caption"]![row] > 0
        return texts.indices.map { Reading(text: texts[$0], unit: $0 == texts.count - 1 ? unit : "", isPressure: isPressure) }
    }

    private func inWords(_ numbers: [Reading]) -> String {
        let rows = numbers.filter { $0.isPressure }.map(\.text)
        let pressure = rows.isEmpty ? [] : [words["numbers"]["pressure"].fill(["high": rows[0], "low": rows[1], "pulse": rows[2]])]
        return (pressure + numbers.dropFirst(rows.count).map(oneInWords)).joined(separator: words["list"].text)
    }

    private func oneInWords(_ number: Reading) -> String {
        if isCode(number.text) {
            let form = words["numbers"]["codes"][String(number.text.filter(\.isLetter))]
            return form.text.isEmpty ? number.text : form.fill(["code": number.text])
        }
        let said = number.text.map { words["signs"][String($0)].or(String($0)) }.joined()
        let form = words["numbers"]["units"][number.unit][number.text == "1" ? "one" : "other"]
        return form.text.isEmpty ? said : form.fill(["number": said])
    }
}

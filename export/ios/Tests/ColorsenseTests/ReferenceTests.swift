// Holds the package to Python's answers. COLORSENSE_EXPORT is the folder of a Core ML export of all the models.
import CoreVideo
import ImageIO
import XCTest

@testable import Colorsense

final class ReferenceTests: XCTestCase {
    private var folder: URL!
    private var export: Export { Export(folder: folder) }

    override func setUpWithError() throws {
        let path = try XCTUnwrap(ProcessInfo.processInfo.environment["COLORSENSE_EXPORT"], "set COLORSENSE_EXPORT")
        folder = URL(fileURLWithPath: path)
    }

    func testPicturesGetPythonsAnswers() throws {
        for item in try cases(reference("cases")["cases"]) {
            guard let question = Question(rawValue: item["task"].text) else { continue }
            let answer = try export.answerer(question, language: item["language"].text, audience: item["audience"].textOrNil)
            let seen = try answer(picture(item["picture"]))
            XCTAssertEqual(said(seen), said(answerOf(item)), item["picture"].text)
            XCTAssertEqual(seen.claim, claimOf(item["claim"]), item["picture"].text)
        }
    }

    func testOutputsAreWordedAsPythonDoes() throws {
        let wording = try reference("wording"), rules = try export.rules()
        let black = frameOf(wording["frame"]) { _ in 0 }
        for item in cases(wording["cases"]) {
            var firstLevels: [Double] = []
            let model = Model(config: wording["config"]) { input in
                let pixels = try Frame(XCTUnwrap(input.imageBufferValue))
                firstLevels = (0..<9).map { Double(pixels.level($0 / 3, 0, channel: 2 - $0 % 3)) }
                return Dictionary(uniqueKeysWithValues: item["outputs"].keys.map { ($0, item["outputs"][$0].numbers) })
            }
            let words = try export.words(item["language"].text), point = item["point"].numbers
            let namer = ColourNamer(model: model, rules: rules, words: words, audience: item["audience"].text)
            let answer = try point.isEmpty ? namer.answer(black) : namer.answer(black, point: CGPoint(x: point[0], y: point[1]))

            let expected = item["expected"], seen = try XCTUnwrap(answer.colour)
            let corners = try XCTUnwrap(seen.box).corners
            XCTAssertEqual(said(answer), said(answerOf(expected)))
            XCTAssertEqual(answer.claim, claimOf(expected["claim"]))
            XCTAssertEqual(seen.name, expected["name"].text)
            XCTAssertEqual(seen.between, expected["between"].textOrNil)
            XCTAssertEqual(Set(seen.colours.map { $0.name }), Set(expected["colours"].keys))
            XCTAssertEqual(seen.colours.map { $0.share }, seen.colours.map { expected["colours"][$0.name].number })
            XCTAssertEqual([corners[0].x, corners[0].y, corners[2].x, corners[2].y], expected["box"].numbers)
            XCTAssertEqual(firstLevels, expected["first_levels"].numbers)
        }
    }

    func testPicturesAreResizedAsPythonDoes() throws {
        let framing = try reference("framing")
        for item in cases(framing["resized"]) {
            let frame = try picture(item["picture"]), expected = try picture(item["expected"])
            let edges = item["region"].numbers.map { Int($0) }
            let region = edges.isEmpty ? frame.wholeRegion : Region(left: edges[0], top: edges[1], right: edges[2], bottom: edges[3])
            let shrunk = try frame.shrunk(expected.width, expected.height, limits: framing["shrinking"], region: region)
            let gaps: [Int] = zip(shrunk.bytes, expected.bytes).map { ours, theirs in abs(Int(ours) - Int(theirs)) }
            XCTAssertLessThanOrEqual(try XCTUnwrap(gaps.max()), 1, item["expected"].text)
        }
    }

    func testPlatesAreFoundWherePythonFindsThem() throws {
        let config = try export.model("plate").config
        for item in try cases(reference("framing")["plates"]) {
            let disc = try PlateFinder(frame: picture(item["picture"]).fitted(config), limits: config["finding"]).find()
            let edges = [disc.region.left, disc.region.top, disc.region.right, disc.region.bottom]
            for (ours, theirs) in zip(edges, item["box"].numbers) {
                XCTAssertEqual(Double(ours), theirs, accuracy: 1, item["picture"].text)
            }
            XCTAssertEqual(disc.cut, item["cut"].textOrNil)
        }
    }

    func testTheStreamSpeaksAndWithdrawsAsPythonDoes() throws {
        let recorded = try reference("stream")
        for item in cases(recorded["claims"]) {
            XCTAssertEqual(numbersClaim(item["stated"].items.map(\.text)), claimOf(item["claim"]))
        }
        let outcomes: [Answer?] = recorded["outcomes"].items.map { $0.keys.isEmpty ? nil : answerOf($0) }
        for item in cases(recorded["cases"]) {
            var stream = try export.stream(language: recorded["language"].text)
            for step in item["frames"].items.map(\.items) {
                let seconds = step[0].number, levels = recorded["pictures"][step[1].text].numbers
                let frame = frameOf(recorded["frame"]) { UInt8(levels[$0]) }
                let news = stream.feed(answerOf(recorded["results"][step[2].text]), seconds: seconds, frame: frame)
                let expected = outcomes[Int(step[3].number)], place = "\(item["name"].text) at \(seconds) s"
                XCTAssertEqual(said(stream.current), said(expected), place)
                XCTAssertEqual(said(news), said(step[4].isTrue ? expected : nil), place)
            }
        }
    }

    private func reference(_ name: String) throws -> Json {
        try Json.parse(Data(contentsOf: folder.appendingPathComponent("reference/\(name).json")))
    }

    private func picture(_ name: Json) throws -> Frame {
        let source = try XCTUnwrap(CGImageSourceCreateWithURL(folder.appendingPathComponent("reference/\(name.text)") as CFURL, nil))
        return try Frame(XCTUnwrap(CGImageSourceCreateImageAtIndex(source, 0, nil)))
    }
}

private extension Json {
    var textOrNil: String? { text.isEmpty ? nil : text }
    var numbers: [Double] { items.map(\.number) }
    var isTrue: Bool { (value as? Bool) == true }
}

private func cases(_ list: Json) -> [Json] {
    XCTAssertFalse(list.items.isEmpty, "the export has no such cases")
    return list.items
}

/// `levelAt` is given an index into rows of red, green and blue.
private func frameOf(_ size: Json, levelAt: (Int) -> UInt8) -> Frame {
    let width = Int(size["width"].number)
    return Frame(columns: width, rows: Int(size["height"].number)) { x, y, channel in Int(levelAt((y * width + x) * 3 + 2 - channel)) }
}

private func claimOf(_ parts: Json) -> Claim { parts.items.map { Set($0.items.map(\.text)) } }

private func answerOf(_ fields: Json) -> Answer {
    Answer(
        sure: fields["sure"].isTrue,
        description: fields["description"].text,
        advice: fields["advice"].textOrNil,
        adviceCode: fields["advice_code"].textOrNil,
        claim: claimOf(fields["claim"])
    )
}

private func said(_ answer: Answer?) -> [String?] {
    guard let answer else { return [] }
    return [String(answer.sure), answer.description, answer.advice, answer.adviceCode]
}

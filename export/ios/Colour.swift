// The colour of a frame, in words.

/// `rules` is speech/rules.json, and `words` one language's phrase file.
struct ColourNamer {
    let model: Model, rules: Json, words: Json, audience: String

    func answer(_ frame: Frame) throws -> Answer {
        let width = Double(frame.width), height = Double(frame.height)
        let outputs = try model.look(frame, Box(x: width / 2, y: height / 2, width: width, height: height))
        func chosen(_ output: String) -> String {
            let labels = output == "verdict" ? model.config["verdicts"] : model.config["details"][output]
            return labels.items[ranked(outputs[output]!)[0]].text
        }
        let names = model.config["labels"].items.map(\.text), shares = outputs["probabilities"]!, order = ranked(shares)
        let name = names[order[0]], shade = chosen("shade"), second = chosen("second"), layout = chosen("layout")
        var best = word(name, rules["everyday"].items.map(\.text).contains(shade) ? shade : "")
        if chosen("verdict") == "sure" {
            best = described(name, shade, second, layout.hasSuffix("patterned") ? chosen("pattern") : "plain", layout.hasPrefix("even"))
        }
        let rival = shares[order[1]] >= rules["worth_mentioning"].number ? word(names[order[1]], "") : ""
        let leading = names.indices.filter { $0 == order[0] || names[$0] == second && shares[$0] > 0.25 }
        return spoken(words, chosen("verdict"), best, runnerUp: rival, gist: "\(leading)")
    }

    private func word(_ name: String, _ shade: String) -> String {
        let colour = words["colours"][name].text
        if audience == "born-blind" { return words["mixes"][name].or(colour) }
        return shade.isEmpty || audience == "cvi" ? colour : words["shades"][shade].fill(["colour": colour])
    }

    private func described(_ name: String, _ shade: String, _ second: String, _ pattern: String, _ even: Bool) -> String {
        let forms = words["patterns"][pattern], mix = words["mixes"][name].text
        func agreeing(_ each: String) -> String { words["forms"][forms["form"].text][each].or(words["colours"][each].text) }
        var colour = word(name, shade), hasSecond = !second.isEmpty
        if audience == "born-blind" {
            hasSecond = hasSecond && words["mixes"][second].text.isEmpty && (mix.isEmpty || !even)
            let warmth = words["warmth"][rules["warmth"][name].text].text
            colour = words["like"].fill(["colour": colour, "thing": words["things"][name].text, "warmth": warmth])
        } else if audience == "cvi" {
            hasSecond = hasSecond && even
            if !mix.isEmpty && mix != colour { colour = words["explained"].fill(["colour": colour, "mix": mix]) }
        }
        if hasSecond && even { return forms["even"].fill(["colour": agreeing(name), "second": agreeing(second)]) }
        let description = forms[hasSecond ? "with" : "alone"].fill(["colour": colour, "second": agreeing(second)])
        let confusions = rules["taken_for"][audience], other = confusions[rules["shade_of"][shade].text].or(confusions[name].text)
        return other.isEmpty ? description : words["taken_for"].fill(["description": description, "other": words["colours"][other].text])
    }
}

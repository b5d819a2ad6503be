// The colour of a frame, in words.
package colorsense

/** `rules` is speech/rules.json, and `words` one language's phrase file. */
class ColourNamer(private val model: Model, private val rules: Json, private val words: Json, private val audience: String? = null) {
    fun answer(frame: Frame): Answer {
        val outputs = model.look(frame, Box(frame.width / 2.0, frame.height / 2.0, 1.0 * frame.width, 1.0 * frame.height))
        fun chosen(output: String, labels: Json = model.config["details"][output]) =
            outputs[output]?.let { labels.items[ranked(it)[0]].text } ?: ""
        val shares = model.config["labels"].items.map { it.text }.zip(outputs.getValue("probabilities")).toMap()
        val (name, rival) = shares.keys.sortedByDescending { shares[it] }
        val (shade, second, layout) = listOf("shade", "second", "layout").map { chosen(it) }
        val verdict = chosen("verdict", model.config["verdicts"])
        val best = when (verdict) {
            "sure" -> described(name, shade, second, if ("patterned" in layout) chosen("pattern") else "plain", "even" in layout)
            else -> word(name, if (rules["everyday"].items.any { it.text == shade }) shade else "")
        }
        val gist = listOfNotNull(name, second.takeIf { (shares[it] ?: 0.0) > 0.25 }).sorted().joinToString(" ")
        return spoken(words, verdict, best, if (shares.getValue(rival) >= rules["worth_mentioning"].number) word(rival) else "", gist)
    }

    private fun word(name: String, shade: String = ""): String {
        val colour = words["colours"][name].text
        if (audience == "born-blind") return words["mixes"][name].text.ifEmpty { colour }
        return if (shade == "" || audience == "cvi") colour else words["shades"][shade].fill("colour" to colour)
    }

    private fun described(name: String, shade: String, second: String, pattern: String, even: Boolean): String {
        val (forms, mix) = words["patterns"][pattern] to words["mixes"][name].text
        fun agreeing(each: String) = words["forms"][forms["form"].text][each].text.ifEmpty { words["colours"][each].text }
        val hasSecond = second != "" && when (audience) {
            "born-blind" -> words["mixes"][second].text == "" && !(even && mix != "")
            "cvi" -> even
            else -> true
        }
        if (hasSecond && even) return forms["even"].fill("colour" to agreeing(name), "second" to agreeing(second))
        var colour = word(name, shade)
        if (audience == "cvi" && mix != "" && mix != colour) colour = words["explained"].fill("colour" to colour, "mix" to mix)
        if (audience == "born-blind") {
            val warmth = words["warmth"][rules["warmth"][name].text].text
            colour = words["like"].fill("colour" to colour, "thing" to words["things"][name].text, "warmth" to warmth)
        }
        val description = forms[if (hasSecond) "with" else "alone"].fill("colour" to colour, "second" to agreeing(second))
        val confusions = rules["taken_for"][audience]
        val other = confusions[rules["shade_of"][shade].text].text.ifEmpty { confusions[name].text }
        return if (other == "") description else words["taken_for"].fill("description" to description, "other" to words["colours"][other].text)
    }
}

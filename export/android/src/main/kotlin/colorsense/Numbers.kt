// The numbers in a frame, in words. docs/numbers.md explains the steps.
package colorsense

import kotlin.math.*

private class Reading(val text: String, val unit: String, val isPressure: Boolean)

private fun isCode(text: String) = text.first().isLetter()

class NumberReader(private val finder: Model, private val reader: Model, private val layout: Model, private val words: Json) {
    fun answer(frame: Frame): Answer {
        val decided = Search(finder, reader, layout, frame).run()
        val numbers = decided.getValue("stated").withIndex().filter { it.value > 0 }.flatMap { groups(decided, it.index) }
        val verdict = layout.config["verdicts"].items[ranked(decided.getValue("verdict"))[0]].text
        return spoken(words, verdict, inWords(numbers), stated = numbers.map { it.text })
    }

    /** A number for each group of digits in a row of the layout. The unit is that of the last. */
    private fun groups(decided: Map<String, List<Double>>, row: Int): List<Reading> {
        val signs = decided.getValue("signs").let { it.chunked(it.size / layout.config["rows"].number.toInt()) }[row]
        val whole = signs.joinToString("") { reader.config["labels"].items[it.roundToInt()].text }.trim()
        val unit = reader.config["details"]["unit"].items[decided.getValue("unit")[row].roundToInt()].text
        val texts = if (isCode(whole)) listOf(whole) else whole.split(" ").filter { it != "" }
        val isPressure = decided.getValue("caption")[row] > 0
        return texts.mapIndexed { place, text -> Reading(text, if (place == texts.lastIndex) unit else "", isPressure) }
    }

    private fun inWords(numbers: List<Reading>): String {
        val (pressure, others) = numbers.partition { it.isPressure }
        val said = pressure.map { it.text }.chunked(3) { (high, low, pulse) ->
            words["numbers"]["pressure"].fill("high" to high, "low" to low, "pulse" to pulse)
        }
        return (said + others.map(::oneInWords)).joinToString(words["list"].text)
    }

    private fun oneInWords(number: Reading): String {
        val text = number.text
        if (isCode(text)) return words["numbers"]["codes"][text.filter(Char::isLetter)].fill("code" to text).ifEmpty { text }
        val said = text.map { words["signs"]["$it"].text.ifEmpty { "$it" } }.joinToString("")
        return words["numbers"]["units"][number.unit][if (text == "1") "one" else "other"].fill("number" to said).ifEmpty { said }
    }
}

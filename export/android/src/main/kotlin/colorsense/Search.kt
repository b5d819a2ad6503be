// The steps around the three number models, as in colorsense/numbers/search.py. No step here judges anything.
package colorsense

import kotlin.math.*

/** The search of one frame. */
internal class Search(private val finder: Model, private val reader: Model, private val layout: Model, private val frame: Frame) {
    private val steps = reader.config["search"]
    private var rows = 0
    private val legible = mutableListOf<Box>()
    private val evidence = mutableListOf<Double>()

    /** The layout's outputs. */
    fun run(): Map<String, List<Double>> {
        val longer = max(frame.width, frame.height)
        var decided = emptyMap<String, List<Double>>()
        for (squares in steps["looks"].items) {
            for ((across, down, side) in squares.items.map { square -> square.items.map { it.number } }) {
                search(Box((0.5 + across) * frame.width, (0.5 + down) * frame.height, side * longer, side * longer))
            }
            decided = layout.weigh(evidence)
            if (decided.getValue("look_closer")[0] == 0.0) break
        }
        return decided
    }

    private fun search(square: Box) {
        val found = finder.look(frame, square)
        if (evidence.isEmpty()) evidence += listOf(frame.width.toDouble(), frame.height.toDouble()) + found.getValue("verdict")
        for ((score, place) in found.getValue("scores").zip(found.getValue("boxes").chunked(5))) {
            if (score < steps["least_score"].number || rows == layout.config["rows"].number.toInt()) break
            val box = settled(square.part(place.dropLast(1) + 0.0).copy(angle = place.last()), score) ?: continue
            rows++
            evidence += listOf(score, box.x, box.y, box.width, box.height, box.angle)
            for (shape in steps["views"].items) {
                val seen = reader.look(frame, box.window(shape))
                evidence += layout.config["reader_outputs"].items.flatMap { seen.getValue(it.text) }
            }
        }
    }

    /** The box as the reader corrects it, unless it holds no number or one that has been read. */
    private fun settled(proposal: Box, score: Double): Box? {
        var box = proposal
        var isLegible = false
        for (shape in steps["corrections"].items) {
            if (!isWorthReading(box)) return null
            val window = box.window(shape)
            val seen = reader.look(frame, window)
            box = window.part(seen.getValue("box"))
            isLegible = seen.getValue("is_legible")[0] > 0
            when (reader.config["details"]["aim"].items[ranked(seen.getValue("aim"))[0]].text) {
                "no-number" -> return null
                "settled" -> break
                "upside-down" -> box = box.turnedOver()
            }
        }
        if (!isWorthReading(box)) return null
        if (isLegible) legible += box
        return box.takeIf { isLegible || score >= steps["strong_score"].number }
    }

    private fun isWorthReading(box: Box): Boolean {
        val (taller, longer) = steps["taller"].number to steps["longer"].number
        val isRead = legible.any { it.holds(box) && box.height < taller * it.height && box.width < it.width + longer * it.height }
        return !isRead && box.width > 0 && box.height >= steps["smallest_pixels"].number
    }
}

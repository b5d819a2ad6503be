// Telling a new view from a shaken one, as in colorsense/live/glances.py.
package colorsense

import kotlin.math.*

private val CHANNELS = 0..2

/** For each of brightness, redness and blueness: a grid of samples sorted (`mix`), and their means over cells (`layout`). */
private class Glance(frame: Frame, private val limits: Json) {
    private val cells = limits["glance_cells"].number.toInt()
    private val perCell = limits["samples_across_a_cell"].number.toInt()
    private val reach = limits["shake_cells"].number.toInt()
    private val side = cells * perCell
    private val mix = CHANNELS.map { DoubleArray(side * side) }
    private val layout = CHANNELS.map { DoubleArray(cells * cells) }

    init {
        val floor = limits["glance_floor"].number
        for (row in 0 until side) for (column in 0 until side) {
            val y = ((row + 0.5) / side * frame.height).toInt()
            val x = ((column + 0.5) / side * frame.width).toInt()
            // Logarithms turn a change of exposure or white balance into a shift of all values.
            val (red, green, blue) = listOf(16, 8, 0).map { ln((frame.pixels[y * frame.width + x] shr it and 255) + floor) }
            listOf(green, red - green, blue - green).forEachIndexed { channel, value ->
                mix[channel][row * side + column] = value
                layout[channel][row / perCell * cells + column / perCell] += value / (perCell * perCell)
            }
        }
        mix.forEach { it.sort() }
    }

    /** How much has changed that a shaking hand and a drifting exposure do not explain, relative to the contrast. */
    fun unlikeness(earlier: Glance): Double {
        val means = earlier.mix.map { it.average() }
        val drift = limits["most_drift"].items.mapIndexed { channel, most ->
            (mix[channel].average() - means[channel]).coerceIn(-most.number, most.number)
        }
        val mixChange = overSamples { channel, at -> abs(mix[channel][at] - earlier.mix[channel][at] - drift[channel]) }
        // The middle of the new layout is laid on the earlier one, wherever it fits best.
        val layoutChange = (-reach..reach).minOf { down ->
            (-reach..reach).minOf { across -> misfit(earlier, down * cells + across, drift) }
        }
        val contrast = overSamples { channel, at -> abs(earlier.mix[channel][at] - means[channel]) }
        return (mixChange + limits["layout_weight"].number * layoutChange) / (contrast + limits["least_contrast"].number)
    }

    private inline fun overSamples(measure: (Int, Int) -> Double) =
        CHANNELS.map { channel -> (0 until side * side).sumOf { measure(channel, it) } / (side * side) }.average()

    private fun misfit(earlier: Glance, shift: Int, drift: List<Double>): Double {
        val middle = reach until cells - reach
        var total = 0.0
        for (channel in CHANNELS) for (row in middle) for (column in middle) {
            val at = row * cells + column
            total += abs(layout[channel][at] - earlier.layout[channel][at + shift] - drift[channel])
        }
        return total / (CHANNELS.count() * middle.count() * middle.count())
    }
}

/** Finds the frames that differ from those of a moment ago by much more than is usual for this hand. */
internal class ViewChanges(private val limits: Json) {
    private val earlier = ArrayDeque<Pair<Double, Glance>>()
    private var changes = listOf<Double>()

    fun isNew(frame: Frame, seconds: Double): Boolean {
        val glance = Glance(frame, limits)
        var isNew = false
        while (earlier.size > 1 && seconds - earlier.first().first >= limits["look_back_seconds"].number) earlier.removeFirst()
        if (earlier.isNotEmpty()) {
            val change = glance.unlikeness(earlier.first().second)
            val least = limits["new_view_from"].number
            val usual = changes.sorted().getOrElse(changes.size / 2) { least }
            isNew = change > least + limits["shake_allowance"].number * usual
            changes = (changes + change).takeLast(limits["shake_frames"].number.toInt())
        }
        if (isNew) earlier.clear()
        earlier.addLast(seconds to glance)
        return isNew
    }
}

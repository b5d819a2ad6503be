// Telling a new view from a shaken one, as in colorsense/live/glances.py.
package colorsense

import kotlin.math.*

private val CHANNELS = 0..2

/** A pose is how far the hand has moved: across, down, closer and round. */
private val STILL = List(4) { 0.0 }

private fun nudged(pose: List<Double>, stride: Double) = listOf(pose) + pose.indices.flatMap { part ->
    listOf(-stride, stride).map { step -> pose.mapIndexed { at, value -> if (at == part) value + step else value } }
}

/**
 * For each of brightness, redness and blueness: a grid of samples sorted (`mix`), and the mean of each square of four
 * (`layout`). Every second square is a cell, and `detail` is the mean difference between neighbouring cells.
 */
private class Glance(frame: Frame, private val limits: Json) {
    private val mix: List<DoubleArray>
    private val layout: List<List<DoubleArray>>
    private val detail: Double

    init {
        val side = limits["glance_side"].number.toInt()
        val floor = limits["glance_floor"].number
        val samples = CHANNELS.map { DoubleArray(side * side) }
        for (row in 0 until side) for (column in 0 until side) {
            val y = ((row + 0.5) / side * frame.height).toInt()
            val x = ((column + 0.5) / side * frame.width).toInt()
            // Logarithms turn a change of exposure or white balance into a shift of all values.
            val (red, green, blue) = listOf(16, 8, 0).map { ln((frame.pixels[y * frame.width + x] shr it and 255) + floor) }
            listOf(green, red - green, blue - green).forEachIndexed { channel, value -> samples[channel][row * side + column] = value }
        }
        fun DoubleArray.meanOfFour(at: Int) = (this[at] + this[at + 1] + this[at + side] + this[at + side + 1]) / 4
        mix = samples.map { it.sortedArray() }
        layout = samples.map { List(side - 1) { row -> DoubleArray(side - 1) { column -> it.meanOfFour(row * side + column) } } }
        val steps = mutableListOf<Double>()
        for (grid in layout) for (line in grid.indices step 2) for (at in 2 until grid.size step 2) {
            steps += abs(grid[line][at] - grid[line][at - 2])
            steps += abs(grid[at][line] - grid[at - 2][line])
        }
        detail = steps.average()
    }

    /** How much has changed that a shaking hand and a drifting exposure do not explain, relative to the detail. */
    fun unlikeness(earlier: Glance): Double {
        val gaps = CHANNELS.map { channel -> DoubleArray(mix[channel].size) { mix[channel][it] - earlier.mix[channel][it] } }
        // The middle gap is the camera's drift, even if the thing has come to fill more of the frame.
        val drift = limits["most_drift"].items.mapIndexed { channel, most ->
            gaps[channel].sortedArray()[gaps[channel].size / 2].coerceIn(-most.number, most.number)
        }
        val mixChange = CHANNELS.map { channel -> gaps[channel].sumOf { abs(it - drift[channel]) } / gaps[channel].size }.average()

        // The cells are laid on the earlier layout, and each stride takes the nudge that makes them fit best.
        var pose = STILL
        for (stride in limits["fitting_strides"].items) pose = nudged(pose, stride.number).minBy { misfit(earlier, it, drift) }
        return (mixChange + misfit(earlier, pose, drift)) / ((detail + earlier.detail) / 2 + limits["least_detail"].number)
    }

    private fun misfit(earlier: Glance, pose: List<Double>, drift: List<Double>): Double {
        val (across, down, closer, turn) = pose
        val side = layout[0].size
        var total = 0.0
        var count = 0
        for (row in 0 until side step 2) for (column in 0 until side step 2) {
            val right = (2.0 * column - (side - 1)) / (side + 1)
            val below = (2.0 * row - (side - 1)) / (side + 1)
            val x = floor(column + across + closer * right - turn * below + 0.5).toInt()
            val y = floor(row + down + closer * below + turn * right + 0.5).toInt()
            if (min(x, y) < 0 || max(x, y) >= side) continue
            for (channel in layout.indices) total += abs(layout[channel][row][column] - drift[channel] - earlier.layout[channel][y][x])
            count += layout.size
        }
        return total / count
    }
}

/** Finds the frames that differ from all those kept of this view, by much more than is usual for this hand. */
internal class ViewChanges(private val limits: Json) {
    /** The latest comes first. */
    private var kept = listOf<Glance>()
    private var keptAt = Double.NEGATIVE_INFINITY
    private var changes = listOf<Double>()

    fun isNew(frame: Frame, seconds: Double): Boolean {
        val glance = Glance(frame, limits)
        val isDue = seconds - keptAt >= limits["keeping_seconds"].number
        var isNew = false
        if (kept.isNotEmpty()) {
            val least = limits["new_view_from"].number
            val mostShake = least + limits["shake_allowance"].number * changes.sorted().getOrElse(changes.size / 2) { least }
            var change = Double.POSITIVE_INFINITY
            for (earlier in kept) {
                change = min(change, glance.unlikeness(earlier))
                if (change <= mostShake && !isDue) return false
            }
            isNew = change > mostShake
            changes = (changes + change).takeLast(limits["kept_changes"].number.toInt())
        }
        kept = (listOf(glance) + kept).take(if (isNew) 1 else limits["kept_glances"].number.toInt())
        keptAt = seconds
        return isNew
    }
}

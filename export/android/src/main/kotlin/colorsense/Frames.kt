// Frames, models, tilted boxes and the pixels in them. Only the `camera` folder imports Android.
package colorsense

import kotlin.math.*

/** Upright, unmirrored sRGB, with one 0xAARRGGBB for each pixel, row by row. */
class Frame(val pixels: IntArray, val width: Int, val height: Int)

/** Parsed JSON: maps, lists, strings, numbers and booleans. A missing entry is empty. */
class Json(private val value: Any?) {
    operator fun get(key: String?) = Json((value as? Map<*, *>)?.get(key))
    val items get() = (value as? List<*>).orEmpty().map(::Json)
    val text get() = value as? String ?: ""
    val keys get() = (value as? Map<*, *>).orEmpty().keys.map { it as String }
    val number get() = (value as Number).toDouble()
    val isTrue get() = value == true
}

/** A model's config.json, and a way to run its graph on one input. */
class Model(val config: Json, private val run: (FloatArray) -> Map<String, FloatArray>) {
    /**
     * Each level is the mean of a grid of bilinear samples. Beyond the frame, its edge repeats.
     * `firstLevels` replace the start of the top row, after resizing.
     */
    fun look(frame: Frame, box: Box, firstLevels: List<Double> = emptyList()): Map<String, List<Double>> {
        val (_, rows, columns) = config["input"]["shape"].items.map { it.number.toInt() }
        val samples = ceil(max(abs(box.width) / columns, box.height / rows)).toInt().coerceIn(1, 4)
        val (wide, levels) = columns * samples to FloatArray(rows * columns * 3)
        val (stepX, stepY) = cos(box.angle) * box.width / wide to sin(box.angle) * box.width / wide
        for (row in 0 until rows * samples) {
            val (startX, startY) = box.point(0.5 / wide - 0.5, (row + 0.5) / (rows * samples) - 0.5)
            for (column in 0 until wide) {
                val x = (startX + column * stepX - 0.5).coerceIn(0.0, frame.width - 1.0)
                val y = (startY + column * stepY - 0.5).coerceIn(0.0, frame.height - 1.0)
                val to = (row / samples * columns + column / samples) * 3
                for (dy in 0..1) for (dx in 0..1) {
                    val weight = (1 - abs(x.toInt() + dx - x)) * (1 - abs(y.toInt() + dy - y)) / (samples * samples)
                    val pixel = if (weight > 0) frame.pixels[(y.toInt() + dy) * frame.width + x.toInt() + dx] else 0
                    for (channel in 0..2) levels[to + channel] += (weight * (pixel shr 16 - 8 * channel and 255)).toFloat()
                }
            }
        }
        firstLevels.forEachIndexed { index, level -> levels[index] = level.toFloat() }
        return outputsFor(levels)
    }

    /** For a graph whose input is a list of numbers. Zeros fill the rest of it. */
    fun weigh(numbers: List<Double>): Map<String, List<Double>> {
        val size = config["input"]["shape"].items.last().number.toInt()
        return outputsFor(FloatArray(size) { numbers.getOrElse(it) { 0.0 }.toFloat() })
    }

    private fun outputsFor(input: FloatArray) = run(input).mapValues { (_, output) -> output.map(Float::toDouble) }
}

/** A centre and size in pixels, and the angle in radians by which its rows run downhill. */
data class Box(val x: Double, val y: Double, val width: Double, val height: Double, val angle: Double = 0.0) {
    fun point(across: Double, down: Double) = Pair(
        x + across * width * cos(angle) - down * height * sin(angle),
        y + across * width * sin(angle) + down * height * cos(angle),
    )

    fun along(other: Box) = (other.x - x) * cos(angle) + (other.y - y) * sin(angle)
    fun below(other: Box) = (other.y - y) * cos(angle) - (other.x - x) * sin(angle)
    fun holds(other: Box) = abs(along(other)) < width / 2 && abs(below(other)) < height / 2
    fun turnedOver() = copy(angle = angle + PI)

    /** `shape` is one of the windows under `search` in the reader's config. */
    fun window(shape: Json): Box {
        val (x, y) = point(shape["along"].number + shape["beyond"].number * height / width, shape["down"].number)
        val wide = max(shape["lengths"].number * width + shape["beside"].number * height, shape["narrowest"].number * height)
        return Box(x, y, shape["flip"].number * wide, shape["tall"].number * height, angle + shape["turn"].number)
    }

    /** A box that a model gave in shares of this one. */
    fun part(shares: List<Double>): Box {
        val (across, down, wide, tall, slope) = shares
        val (x, y) = point(across, down)
        return Box(x, y, wide * width, tall * height, angle + atan(slope * height / width))
    }
}

internal fun ranked(scores: List<Double>) = scores.indices.sortedByDescending { scores[it] }

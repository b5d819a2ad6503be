// Runs reference cases through the Kotlin core. The models run in the test's process, at the other end of the pipes.
package colorsense

import java.io.DataInputStream
import java.io.DataOutputStream
import java.io.File
import javax.imageio.ImageIO

private val fromTest = DataInputStream(System.`in`.buffered())
private val toTest = DataOutputStream(System.out.buffered())

private fun model(name: String) = Model(Json(files[name])) { levels ->
    toTest.writeUTF(name)
    levels.forEach(toTest::writeFloat)
    toTest.flush()
    (1..fromTest.readInt()).associate { fromTest.readUTF() to FloatArray(fromTest.readInt()) { fromTest.readFloat() } }
}

fun main(arguments: Array<String>) {
    for (case in Json(files["cases"]).items) {
        val image = ImageIO.read(File(arguments[0], case["picture"].text))
        val frame = Frame(image.getRGB(0, 0, image.width, image.height, null, 0, image.width), image.width, image.height)
        val words = Json(files[case["language"].text])
        val answer = when (case["task"].text) {
            "colour" -> ColourNamer(model("colour"), Json(files["rules"]), words, case["audience"].text).answer(frame)
            else -> NumberReader(model("finder"), model("reader"), words).answer(frame)
        }
        val stream = Stream(3)
        val spokenAt = List(6) { stream.feed(answer) }.withIndex().filter { it.value != null }.map { it.index }
        toTest.writeUTF("${answer.sure}|${answer.description}|${answer.advice}|${answer.adviceCode}|$spokenAt")
    }
    toTest.flush()
}

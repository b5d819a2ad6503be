package colorsense.camera

import android.content.res.AssetManager
import colorsense.Export
import colorsense.Json
import colorsense.Model
import java.nio.ByteBuffer
import java.nio.ByteOrder
import java.nio.FloatBuffer
import org.json.JSONArray
import org.json.JSONObject
import org.tensorflow.lite.Interpreter

/** An export at the top of an app's assets, whose models run in LiteRT. Closing it frees them. */
class AssetExport(private val assets: AssetManager) : Export(), AutoCloseable {
    private val graphs = mutableMapOf<String, Interpreter>()

    override fun json(path: String) = Json(plain(JSONObject(assets.open(path).bufferedReader().use { it.readText() })))

    override fun model(name: String): Model {
        val graph = graphs.getOrPut(name) {
            val bytes = assets.open("$name/model.tflite").use { it.readBytes() }
            Interpreter(ByteBuffer.allocateDirect(bytes.size).order(ByteOrder.nativeOrder()).put(bytes).also { it.rewind() })
        }
        val key = graph.signatureKeys.single()
        return Model(json("$name/config.json")) { levels ->
            val outputs = graph.getSignatureOutputs(key).associateWith { output ->
                FloatBuffer.allocate(graph.getOutputTensorFromSignature(output, key).numElements())
            }
            graph.runSignature(mapOf(graph.getSignatureInputs(key).single() to FloatBuffer.wrap(levels)), outputs, key)
            outputs.mapValues { it.value.array() }
        }
    }

    override fun close() {
        graphs.values.forEach { it.close() }
        graphs.clear()
    }

    private fun plain(value: Any?): Any? = when (value) {
        is JSONObject -> value.keys().asSequence().associateWith { plain(value.get(it)) }
        is JSONArray -> List(value.length()) { plain(value.get(it)) }
        JSONObject.NULL -> null
        else -> value
    }
}

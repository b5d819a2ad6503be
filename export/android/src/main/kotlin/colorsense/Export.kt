// The way in: from the files of `colorsense export` to something that answers frames.
package colorsense

enum class Question { COLOUR, NUMBERS, PLATE }

/** The files of an export. `colorsense.camera.AssetExport` reads them from an app's assets. */
abstract class Export {
    /** `path` is within the export, such as "speech/rules.json". */
    abstract fun json(path: String): Json

    abstract fun model(name: String): Model

    val rules: Json by lazy { json("speech/rules.json") }

    /**
     * The phrases for a code such as "es", or a tag such as "pt-BR".
     *
     * @throws IllegalArgumentException if there are none.
     */
    fun words(language: String): Json {
        val code = language.lowercase().replace('_', '-').substringBefore('-')
        requireListed("languages", code)
        return json("speech/$code.json")
    }

    /**
     * Loads the models, so make one and keep it. It answers one frame at a time.
     *
     * @throws IllegalArgumentException if the language or the audience is unknown.
     */
    fun answerer(question: Question, language: String = "en", audience: String? = null): (Frame) -> Answer {
        val words = words(language)
        audience?.let { requireListed("audiences", it) }
        return when (question) {
            Question.COLOUR -> ColourNamer(model("colour"), rules, words, audience)::answer
            Question.NUMBERS -> NumberReader(model("finder"), model("reader"), model("layout"), words)::answer
            Question.PLATE -> PlateReader(model("plate"), rules, words)::answer
        }
    }

    /** @throws IllegalArgumentException if the language is unknown, or the export is too old to have a stream. */
    fun stream(language: String = "en") = Stream(rules, words(language))

    private fun requireListed(rule: String, choice: String) {
        val choices = rules[rule].items.map { it.text }
        require(choice in choices) { "the $rule are ${choices.joinToString()}, not \"$choice\"" }
    }
}

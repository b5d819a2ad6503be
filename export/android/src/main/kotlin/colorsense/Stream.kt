// Answers for live video, as in colorsense/live/watcher.py. docs/live.md states the rule.
package colorsense

private const val HOLD_STILL = "hold-still"

/** Feed it each frame with its answer. `rules` is speech/rules.json, and `words` one language's phrase file. */
class Stream(rules: Json, private val words: Json) {
    /** What holds of the latest frames, or null once that is unknown. Only `feed` changes it. */
    @Volatile
    var current: Answer? = null
        private set

    private val limits = rules["stream"]
    private val refusals = words["no_guess"].keys.map { words["no_guess"][it].text }
    private val views = ViewChanges(limits)
    private var viewBegan = 0.0
    private val recent = ArrayDeque<Sighting>()

    /** What has been said of this view, in order. */
    private var said = listOf<Sighting>()

    // Since when no frame has borne out what was last said, and since when none has had its very words.
    private var waitingSince = 0.0
    private var rewordedSince = 0.0

    init {
        require(limits.keys.isNotEmpty()) { "these phrase files are too old for this stream: export again" }
    }

    /** `seconds` is when the frame was taken, on any clock that runs forward. Returns the answer to speak now, if any. */
    fun feed(answer: Answer, seconds: Double, frame: Frame): Answer? {
        if (views.isNew(frame, seconds) || recent.isEmpty()) startAfresh(seconds)
        remember(Sighting(answer, if (answer.description in refusals) emptyList() else answer.claim, seconds))

        val holding = whatHolds(seconds)
        if (holding == null || !isNews(holding, seconds)) {
            // A view's first answer is not shown before it is spoken.
            current = holding?.answer?.takeIf { said.isNotEmpty() }
            return null
        }
        current = holding.answer
        said = said + holding
        waitingSince = seconds
        rewordedSince = seconds
        return holding.answer
    }

    private fun limit(name: String) = limits[name].number

    private fun startAfresh(now: Double) {
        if (said.lastOrNull()?.answer?.adviceCode == HOLD_STILL) {
            // That is said once, however long the view keeps changing.
            said = said.takeLast(1)
        } else if (said.isNotEmpty() || recent.isEmpty()) {
            // If nothing was said of the last view, its wait runs on.
            said = emptyList()
            waitingSince = now
        }
        recent.clear()
        viewBegan = now
    }

    private fun remember(latest: Sighting) {
        recent.addLast(latest)
        while (recent.size > limit("least_frames") && latest.seconds - recent[0].seconds >= limit("memory_seconds")) recent.removeFirst()
        val last = said.lastOrNull() ?: return
        if (latest.bearsOut(last)) waitingSince = latest.seconds
        if (latest.answer.description == last.answer.description) rewordedSince = latest.seconds
    }

    private fun whatHolds(now: Double): Sighting? {
        var doubt: Sighting? = null
        if (recent.size >= limit("least_frames") && now - viewBegan >= limit("settling_seconds")) {
            sureSighting(recent, limits)?.let { return it }
            doubt = usualDoubt(recent, limits)
            if (doubt != null && guessesAgree(recent, doubt, limits)) return doubt
        }
        val isOverdue = now - waitingSince >= limit("deadline_seconds")
        val wasUnsettled = said.lastOrNull()?.answer?.description == words["no_guess"][HOLD_STILL].text
        return if (isOverdue || wasUnsettled) unsettled(doubt) else null
    }

    /** Says that the answer keeps changing, with the frames' own advice if they have some. */
    private fun unsettled(doubt: Sighting?): Sighting {
        val latest = recent.last()
        val answer = latest.answer.copy(
            sure = false,
            description = words["no_guess"][HOLD_STILL].text,
            advice = doubt?.answer?.advice ?: words["advice"][HOLD_STILL].text,
            adviceCode = doubt?.answer?.adviceCode ?: HOLD_STILL,
        )
        return Sighting(answer, emptyList(), latest.seconds)
    }

    private fun isNews(holding: Sighting, now: Double): Boolean {
        val last = said.lastOrNull()
        val waited = now - waitingSince
        val isRepeat = said.any { it.answer.description == holding.answer.description && it.answer.advice == holding.answer.advice }
        if (!holding.answer.sure) {
            // Doubt waits, since a sure answer may still come.
            val overturns = last != null && (last.answer.sure || holding.claim.clashesWith(last.claim))
            return waited >= limit("patience_seconds") && (overturns || !isRepeat)
        }
        if (last == null || !last.answer.sure) return true
        if (holding.claim.clashesWith(last.claim)) return waited >= limit("settling_seconds")
        if (isRepeat || holding.claim.size < last.claim.size) return false
        val isUnanimous = recent.all { it.answer.description == holding.answer.description }
        val isReworded = isUnanimous && now - rewordedSince >= limit("rewording_seconds")
        return isReworded || holding.claim.size > last.claim.size
    }
}

private fun Sighting.bearsOut(said: Sighting) = when {
    claim.clashesWith(said.claim) -> false
    said.answer.sure -> claim.isNotEmpty()
    else -> answer.adviceCode == said.answer.adviceCode
}

// Answers for live video, as in colorsense/live/watcher.py. docs/live.md states the rule.

private let holdStill = "hold-still"

/// Feed it each frame with its answer. `Export.stream` makes one.
public struct AnswerStream {
    /// What holds of the latest frames, or nil once that is unknown. Only `feed` changes it.
    public private(set) var current: Answer?

    private let limits: Json, words: Json
    private let refusals: [String]
    private var views: ViewChanges
    private var viewBegan = 0.0
    private var recent: [Sighting] = []
    /// What has been said of this view, in order.
    private var said: [Sighting] = []
    // Since when no frame has borne out what was last said, and since when none has had its very words.
    private var waitingSince = 0.0
    private var rewordedSince = 0.0

    /// `limits` is the `stream` of speech/rules.json, and `words` one language's phrase file.
    init(limits: Json, words: Json) {
        self.limits = limits
        self.words = words
        refusals = words["no_guess"].keys.map { words["no_guess"][$0].text }
        views = ViewChanges(limits: limits)
    }

    /// `seconds` is when the frame was taken, on any clock that runs forward. Returns the answer to speak now, if any.
    public mutating func feed(_ answer: Answer, seconds: Double, frame: Frame) -> Answer? {
        let isNewView = views.isNew(frame, seconds: seconds)
        if isNewView || recent.isEmpty { startAfresh(seconds) }
        remember(Sighting(answer: answer, claim: refusals.contains(answer.description) ? [] : answer.claim, seconds: seconds))

        let pooled = whatHolds(seconds)
        guard let holding = pooled, isNews(holding, seconds) else {
            // A view's first answer is not shown before it is spoken.
            current = said.isEmpty ? nil : pooled?.answer
            return nil
        }
        current = holding.answer
        said.append(holding)
        waitingSince = seconds
        rewordedSince = seconds
        return holding.answer
    }

    private func limit(_ name: String) -> Double { limits[name].number }

    private mutating func startAfresh(_ now: Double) {
        if let last = said.last, last.answer.adviceCode == holdStill {
            // That is said once, however long the view keeps changing.
            said = [last]
        } else if !said.isEmpty || recent.isEmpty {
            // If nothing was said of the last view, its wait runs on.
            said = []
            waitingSince = now
        }
        recent = []
        viewBegan = now
    }

    private mutating func remember(_ latest: Sighting) {
        recent.append(latest)
        while recent.count > Int(limit("least_frames")), latest.seconds - recent[0].seconds >= limit("memory_seconds") {
            recent.removeFirst()
        }
        guard let last = said.last else { return }
        if bearsOut(latest, last) { waitingSince = latest.seconds }
        if latest.answer.description == last.answer.description { rewordedSince = latest.seconds }
    }

    private func whatHolds(_ now: Double) -> Sighting? {
        var doubt: Sighting?
        if recent.count >= Int(limit("least_frames")), now - viewBegan >= limit("settling_seconds") {
            if let sure = sureSighting(recent, limits) { return sure }
            doubt = usualDoubt(recent, limits)
            if let doubt, guessesAgree(recent, doubt, limits) { return doubt }
        }
        let isOverdue = now - waitingSince >= limit("deadline_seconds")
        let wasUnsettled = said.last?.answer.description == words["no_guess"][holdStill].text
        return isOverdue || wasUnsettled ? unsettled(doubt) : nil
    }

    /// Says that the answer keeps changing, with the frames' own advice if they have some.
    private func unsettled(_ doubt: Sighting?) -> Sighting {
        let latest = recent[recent.count - 1]
        let answer = Answer(
            sure: false,
            description: words["no_guess"][holdStill].text,
            advice: doubt?.answer.advice ?? words["advice"][holdStill].text,
            adviceCode: doubt?.answer.adviceCode ?? holdStill,
            claim: latest.answer.claim,
            colour: latest.answer.colour
        )
        return Sighting(answer: answer, claim: [], seconds: latest.seconds)
    }

    private func isNews(_ holding: Sighting, _ now: Double) -> Bool {
        let waited = now - waitingSince, answer = holding.answer
        let isRepeat = said.contains { $0.answer.description == answer.description && $0.answer.advice == answer.advice }
        if !answer.sure {
            // Doubt waits, since a sure answer may still come.
            let overturns = said.last.map { $0.answer.sure || clashes(holding.claim, $0.claim) } ?? false
            return waited >= limit("patience_seconds") && (overturns || !isRepeat)
        }
        guard let last = said.last, last.answer.sure else { return true }
        if clashes(holding.claim, last.claim) { return waited >= limit("settling_seconds") }
        if isRepeat || holding.claim.count < last.claim.count { return false }
        let isUnanimous = recent.allSatisfy { $0.answer.description == answer.description }
        let isReworded = isUnanimous && now - rewordedSince >= limit("rewording_seconds")
        return isReworded || holding.claim.count > last.claim.count
    }
}

private func bearsOut(_ sighting: Sighting, _ said: Sighting) -> Bool {
    if clashes(sighting.claim, said.claim) { return false }
    return said.answer.sure ? !sighting.claim.isEmpty : sighting.answer.adviceCode == said.answer.adviceCode
}

// The way in: from the files of `colorsense export` to something that answers frames.
import CoreGraphics
import CoreML

public enum Question: String {
    case colour, numbers, plate
}

public struct ColorsenseError: LocalizedError {
    public let errorDescription: String?

    init(_ cause: String) { errorDescription = cause }
}

/// The files of a Core ML export.
public struct Export {
    private let phraseFile: (String) throws -> URL
    private let compiledModel: (String) throws -> URL

    /// The model packages and the files of `speech/` have been added to a target, so Xcode has compiled the models.
    public init(bundle: Bundle = .main) {
        func find(_ name: String, _ ending: String) throws -> URL {
            guard let url = bundle.url(forResource: name, withExtension: ending) else {
                throw ColorsenseError("\(name).\(ending) is not in the app: add the exported files to its target")
            }
            return url
        }
        phraseFile = { try find($0, "json") }
        compiledModel = { try find($0, "mlmodelc") }
    }

    /// A folder as the export wrote it. Each model is compiled when it is asked for, which is slow.
    public init(folder: URL) {
        phraseFile = { folder.appendingPathComponent("speech/\($0).json") }
        compiledModel = { try MLModel.compileModel(at: folder.appendingPathComponent("\($0)/\($0).mlpackage")) }
    }

    /// Loads the models, so make one and keep it. `language` is a code such as "es", or a tag such as "pt-BR".
    public func answerer(_ question: Question, language: String = "en", audience: String? = nil) throws -> (Frame) throws -> Answer {
        switch question {
        case .colour:
            let namer = try colourNamer(language, audience)
            return { try namer.answer($0) }
        case .numbers:
            return try NumberReader(finder: model("finder"), reader: model("reader"), layout: model("layout"), words: words(language)).answer
        case .plate:
            return try PlateReader(model: model("plate"), rules: rules(), words: words(language)).answer
        }
    }

    /// As `answerer`, for the colour of the thing at a point, in pixels from the frame's top left corner.
    public func pointAnswerer(language: String = "en", audience: String? = nil) throws -> (Frame, CGPoint) throws -> Answer {
        let namer = try colourNamer(language, audience)
        return { try namer.answer($0, point: $1) }
    }

    public func stream(language: String = "en") throws -> AnswerStream {
        let limits = try rules()["stream"]
        guard !limits.keys.isEmpty else { throw ColorsenseError("these phrase files are too old for this stream: export again") }
        return try AnswerStream(limits: limits, words: words(language))
    }

    func rules() throws -> Json { try Json.parse(Data(contentsOf: phraseFile("rules"))) }

    func words(_ language: String) throws -> Json {
        let code = String(language.lowercased().prefix { $0.isLetter })
        try requireListed("languages", code)
        return try Json.parse(Data(contentsOf: phraseFile(code)))
    }

    func model(_ name: String) throws -> Model { try Model(compiled: compiledModel(name)) }

    private func colourNamer(_ language: String, _ audience: String?) throws -> ColourNamer {
        if let audience { try requireListed("audiences", audience) }
        return try ColourNamer(model: model("colour"), rules: rules(), words: words(language), audience: audience ?? "")
    }

    private func requireListed(_ rule: String, _ choice: String) throws {
        let choices = try rules()[rule].items.map(\.text)
        guard choices.contains(choice) else {
            throw ColorsenseError("the \(rule) are \(choices.joined(separator: ", ")), not \"\(choice)\"")
        }
    }
}

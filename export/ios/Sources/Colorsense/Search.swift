// The steps around the three number models, as in colorsense/numbers/search.py. No step here judges anything.

/// The search of one frame.
final class Search {
    private let finder: Model, reader: Model, layout: Model, frame: Frame
    private var rows = 0
    private var legible: [Box] = []
    private var evidence: [Double] = []
    private var steps: Json { reader.config["search"] }

    init(finder: Model, reader: Model, layout: Model, frame: Frame) {
        self.finder = finder
        self.reader = reader
        self.layout = layout
        self.frame = frame
    }

    /// The layout's outputs.
    func run() throws -> [String: [Double]] {
        let width = Double(frame.width), height = Double(frame.height), longer = max(width, height)
        var decided: [String: [Double]] = [:]
        for squares in steps["looks"].items {
            for shares in squares.items.map({ $0.items.map(\.number) }) {
                let side = shares[2] * longer
                try search(Box(x: (0.5 + shares[0]) * width, y: (0.5 + shares[1]) * height, width: side, height: side))
            }
            decided = try layout.weigh(evidence)
            if decided["look_closer"]![0] == 0 { break }
        }
        return decided
    }

    private func search(_ square: Box) throws {
        let found = try finder.look(frame, square)
        if evidence.isEmpty { evidence = [Double(frame.width), Double(frame.height)] + found["verdict"]! }
        for (index, score) in found["scores"]!.enumerated() {
            if score < steps["least_score"].number || rows == Int(layout.config["rows"].number) { break }
            let place = Array(found["boxes"]!.dropFirst(5 * index))
            var proposal = square.part(Array(place.prefix(4)) + [0])
            proposal.angle = place[4]
            guard let box = try settled(proposal, score) else { continue }
            rows += 1
            evidence += [score, box.x, box.y, box.width, box.height, box.angle]
            for shape in steps["views"].items {
                let seen = try reader.look(frame, box.window(shape))
                for name in layout.config["reader_outputs"].items { evidence += seen[name.text]! }
            }
        }
    }

    /// The box as the reader corrects it, unless it holds no number or one that has been read.
    private func settled(_ proposal: Box, _ score: Double) throws -> Box? {
        var box = proposal, isLegible = false
        for shape in steps["corrections"].items {
            guard isWorthReading(box) else { return nil }
            let window = box.window(shape)
            let seen = try reader.look(frame, window)
            let aim = reader.config["details"]["aim"].items[ranked(seen["aim"]!)[0]].text
            box = window.part(seen["box"]!)
            isLegible = seen["is_legible"]![0] > 0
            if aim == "no-number" { return nil }
            if aim == "settled" { break }
            if aim == "upside-down" { box = box.turnedOver }
        }
        guard isWorthReading(box) else { return nil }
        if isLegible { legible.append(box) }
        return isLegible || score >= steps["strong_score"].number ? box : nil
    }

    private func isWorthReading(_ box: Box) -> Bool {
        let taller = steps["taller"].number, longer = steps["longer"].number
        let isRead = legible.contains { (other: Box) -> Bool in
            let tallest: Double = taller * other.height, longest: Double = other.width + longer * other.height
            return other.holds(box) && box.height < tallest && box.width < longest
        }
        return !isRead && box.width > 0 && box.height >= steps["smallest_pixels"].number
    }
}

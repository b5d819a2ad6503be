// Telling a new view from a shaken one, as in colorsense/live/glances.py.
import Foundation

private let channels = 0..<3

private func average(_ values: [Double]) -> Double { values.reduce(0, +) / Double(values.count) }

/// For each of brightness, redness and blueness: a grid of samples sorted (`mix`), and their means over cells (`layout`).
private struct Glance {
    let mix: [[Double]], layout: [[Double]]

    init(_ frame: Frame, _ limits: Json) {
        let cells = Int(limits["glance_cells"].number), perCell = Int(limits["samples_across_a_cell"].number)
        let side = cells * perCell, lift = limits["glance_floor"].number
        var samples = [[Double]](repeating: [], count: channels.count)
        var means = [[Double]](repeating: [Double](repeating: 0, count: cells * cells), count: channels.count)
        func place(_ index: Int, along length: Int) -> Int { Int((Double(index) + 0.5) / Double(side) * Double(length)) }
        for row in 0..<side {
            for column in 0..<side {
                let x = place(column, along: frame.width), y = place(row, along: frame.height)
                // Logarithms turn a change of exposure or white balance into a shift of all values.
                let logs: [Double] = channels.map { log(Double(frame.level(x, y, channel: $0)) + lift) }
                let blue = logs[0], green = logs[1], red = logs[2]
                let cell = row / perCell * cells + column / perCell
                for (channel, value) in [green, red - green, blue - green].enumerated() {
                    samples[channel].append(value)
                    means[channel][cell] += value / Double(perCell * perCell)
                }
            }
        }
        mix = samples.map { $0.sorted() }
        layout = means
    }

    /// How much has changed that a shaking hand and a drifting exposure do not explain, relative to the contrast.
    func unlikeness(to earlier: Glance, _ limits: Json) -> Double {
        var drift: [Double] = [], mixChanges: [Double] = [], contrasts: [Double] = []
        for channel in channels {
            let mean = average(earlier.mix[channel]), most = limits["most_drift"].items[channel].number
            let shift = min(max(average(mix[channel]) - mean, -most), most)
            let changes: [Double] = zip(mix[channel], earlier.mix[channel]).map { now, then in abs(now - then - shift) }
            drift.append(shift)
            mixChanges.append(average(changes))
            contrasts.append(average(earlier.mix[channel].map { abs($0 - mean) }))
        }
        let change = average(mixChanges) + limits["layout_weight"].number * layoutChange(from: earlier, drift, limits)
        return change / (average(contrasts) + limits["least_contrast"].number)
    }

    /// The middle of the new layout is laid on the earlier one, wherever it fits best.
    private func layoutChange(from earlier: Glance, _ drift: [Double], _ limits: Json) -> Double {
        let cells = Int(limits["glance_cells"].number), reach = Int(limits["shake_cells"].number)
        let inner = reach..<(cells - reach)
        let middle: [Int] = inner.flatMap { row in inner.map { column in row * cells + column } }
        var least = Double.infinity
        for down in -reach...reach {
            for across in -reach...reach {
                let shift = down * cells + across
                var total = 0.0
                for channel in channels {
                    for at in middle { total += abs(layout[channel][at] - earlier.layout[channel][at + shift] - drift[channel]) }
                }
                least = min(least, total)
            }
        }
        return least / Double(channels.count * middle.count)
    }
}

/// Finds the frames that differ from those of a moment ago by much more than is usual for this hand.
struct ViewChanges {
    private let limits: Json
    private var earlier: [(seconds: Double, glance: Glance)] = []
    private var changes: [Double] = []

    init(limits: Json) { self.limits = limits }

    mutating func isNew(_ frame: Frame, seconds: Double) -> Bool {
        let glance = Glance(frame, limits)
        var hasChanged = false
        while earlier.count > 1 && seconds - earlier[0].seconds >= limits["look_back_seconds"].number { earlier.removeFirst() }
        if let oldest = earlier.first {
            let change = glance.unlikeness(to: oldest.glance, limits), least = limits["new_view_from"].number
            let usual = changes.isEmpty ? least : changes.sorted()[changes.count / 2]
            hasChanged = change > least + limits["shake_allowance"].number * usual
            changes = Array((changes + [change]).suffix(Int(limits["shake_frames"].number)))
        }
        if hasChanged { earlier = [] }
        earlier.append((seconds: seconds, glance: glance))
        return hasChanged
    }
}

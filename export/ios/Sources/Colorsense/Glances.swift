// Telling a new view from a shaken one, as in colorsense/live/glances.py.
import Foundation

private let channels = 0..<3

private func average(_ values: [Double]) -> Double { values.reduce(0, +) / Double(values.count) }

private func middle(_ values: [Double]) -> Double { values.sorted()[values.count / 2] }

/// For each of brightness, redness and blueness: a grid of samples sorted (`mix`), and the mean of each square of four
/// (`layout`). Every second square is a cell, and `detail` is the mean difference between neighbouring cells.
private struct Glance {
    let mix: [[Double]]
    let layout: [[[Double]]]
    let detail: Double

    init(_ frame: Frame, _ limits: Json) {
        let side = Int(limits["glance_side"].number), lift = limits["glance_floor"].number
        var samples = [[Double]](repeating: [], count: channels.count)
        func place(_ index: Int, along length: Int) -> Int { Int((Double(index) + 0.5) / Double(side) * Double(length)) }
        for row in 0..<side {
            for column in 0..<side {
                let x = place(column, along: frame.width), y = place(row, along: frame.height)
                // Logarithms turn a change of exposure or white balance into a shift of all values.
                let logs: [Double] = channels.map { log(Double(frame.level(x, y, channel: $0)) + lift) }
                let blue = logs[0], green = logs[1], red = logs[2]
                for (channel, value) in [green, red - green, blue - green].enumerated() { samples[channel].append(value) }
            }
        }
        let grids: [[[Double]]] = samples.map { meansOfFour($0, side: side) }
        var steps: [Double] = []
        for grid in grids {
            for line in stride(from: 0, to: grid.count, by: 2) {
                for at in stride(from: 2, to: grid.count, by: 2) {
                    steps.append(abs(grid[line][at] - grid[line][at - 2]))
                    steps.append(abs(grid[at][line] - grid[at - 2][line]))
                }
            }
        }
        mix = samples.map { $0.sorted() }
        layout = grids
        detail = average(steps)
    }

    /// How much has changed that a shaking hand and a drifting exposure do not explain, relative to the detail.
    func unlikeness(to earlier: Glance, _ limits: Json) -> Double {
        var drift: [Double] = [], mixChanges: [Double] = []
        for channel in channels {
            let gaps: [Double] = zip(mix[channel], earlier.mix[channel]).map { now, then in now - then }
            let most = limits["most_drift"].items[channel].number
            // The middle gap is the camera's drift, even if the thing has come to fill more of the frame.
            let shift: Double = min(max(middle(gaps), -most), most)
            drift.append(shift)
            mixChanges.append(average(gaps.map { abs($0 - shift) }))
        }
        let change: Double = average(mixChanges) + leastMisfit(to: earlier, drift, limits)
        let meanDetail: Double = (detail + earlier.detail) / 2
        return change / (meanDetail + limits["least_detail"].number)
    }

    /// Lays the cells on the earlier layout, and at each stride takes the nudge that makes them fit best.
    private func leastMisfit(to earlier: Glance, _ drift: [Double], _ limits: Json) -> Double {
        // How far the hand has moved: across, down, closer and round.
        var best: [Double] = [0, 0, 0, 0]
        var least = misfit(to: earlier, best, drift)
        for length in limits["fitting_strides"].items {
            let start = best
            for part in start.indices {
                for step in [-length.number, length.number] {
                    var pose = start
                    pose[part] += step
                    let found = misfit(to: earlier, pose, drift)
                    if found < least {
                        best = pose
                        least = found
                    }
                }
            }
        }
        return least
    }

    private func misfit(to earlier: Glance, _ pose: [Double], _ drift: [Double]) -> Double {
        let across = pose[0], down = pose[1], closer = pose[2], turn = pose[3]
        let side = layout[0].count
        func offCentre(_ index: Int) -> Double { Double(2 * index - (side - 1)) / Double(side + 1) }
        func nearest(_ index: Int, movedBy distance: Double) -> Int { Int((Double(index) + distance + 0.5).rounded(.down)) }
        var total = 0.0, count = 0
        for row in stride(from: 0, to: side, by: 2) {
            for column in stride(from: 0, to: side, by: 2) {
                let right = offCentre(column), below = offCentre(row)
                let x = nearest(column, movedBy: across + closer * right - turn * below)
                let y = nearest(row, movedBy: down + closer * below + turn * right)
                if min(x, y) < 0 || max(x, y) >= side { continue }
                for channel in channels {
                    let value: Double = layout[channel][row][column] - drift[channel]
                    total += abs(value - earlier.layout[channel][y][x])
                }
                count += channels.count
            }
        }
        return total / Double(count)
    }
}

private func meansOfFour(_ samples: [Double], side: Int) -> [[Double]] {
    func mean(from at: Int) -> Double {
        let corners: [Int] = [at, at + 1, at + side, at + side + 1]
        return average(corners.map { samples[$0] })
    }
    let squares = 0..<(side - 1)
    return squares.map { row in squares.map { column in mean(from: row * side + column) } }
}

/// Finds the frames that differ from all those kept of this view, by much more than is usual for this hand.
struct ViewChanges {
    private let limits: Json
    /// The latest comes first.
    private var kept: [Glance] = []
    private var keptAt = -Double.infinity
    private var changes: [Double] = []

    init(limits: Json) { self.limits = limits }

    mutating func isNew(_ frame: Frame, seconds: Double) -> Bool {
        let glance = Glance(frame, limits)
        let isDue = seconds - keptAt >= limits["keeping_seconds"].number
        var hasChanged = false
        if !kept.isEmpty {
            let least = limits["new_view_from"].number
            let usual = changes.isEmpty ? least : middle(changes)
            let mostShake: Double = least + limits["shake_allowance"].number * usual
            var change = Double.infinity
            for earlier in kept {
                change = min(change, glance.unlikeness(to: earlier, limits))
                if change <= mostShake && !isDue { return false }
            }
            hasChanged = change > mostShake
            changes = Array((changes + [change]).suffix(Int(limits["kept_changes"].number)))
        }
        let room = hasChanged ? 1 : Int(limits["kept_glances"].number)
        kept = Array(([glance] + kept).prefix(room))
        keptAt = seconds
        return hasChanged
    }
}

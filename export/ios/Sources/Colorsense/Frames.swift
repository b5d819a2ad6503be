// Frames, models, tilted boxes and the pixels in them.
import CoreGraphics
import CoreML

/// Parsed JSON. A missing entry is empty.
struct Json {
    let value: Any?
    subscript(key: String) -> Json { Json(value: (value as? [String: Any])?[key]) }
    var items: [Json] { (value as? [Any] ?? []).map { Json(value: $0) } }
    var text: String { value as? String ?? "" }
    var keys: [String] { Array((value as? [String: Any] ?? [:]).keys) }
    var number: Double { (value as? NSNumber)?.doubleValue ?? 0 }

    static func parse(_ data: Data) throws -> Json { Json(value: try JSONSerialization.jsonObject(with: data)) }
}

/// An upright, unmirrored picture.
public struct Frame {
    /// Blue, green, red and alpha for each pixel.
    let bytes: [UInt8]
    public let width: Int, height: Int
    let stride: Int

    /// The buffer must be 32BGRA, in sRGB.
    public init(_ buffer: CVPixelBuffer) throws {
        guard CVPixelBufferGetPixelFormatType(buffer) == kCVPixelFormatType_32BGRA else {
            throw ColorsenseError("a frame's pixel format must be 32BGRA")
        }
        CVPixelBufferLockBaseAddress(buffer, .readOnly)
        defer { CVPixelBufferUnlockBaseAddress(buffer, .readOnly) }
        width = CVPixelBufferGetWidth(buffer)
        height = CVPixelBufferGetHeight(buffer)
        stride = CVPixelBufferGetBytesPerRow(buffer)
        bytes = Array(UnsafeRawBufferPointer(start: CVPixelBufferGetBaseAddress(buffer), count: stride * height))
    }

    /// The image is converted to sRGB, and white shows through where it is transparent.
    public init(_ image: CGImage) throws {
        let layout = CGImageAlphaInfo.premultipliedFirst.rawValue | CGBitmapInfo.byteOrder32Little.rawValue
        let bounds = CGRect(x: 0, y: 0, width: image.width, height: image.height)
        guard let sRGB = CGColorSpace(name: CGColorSpace.sRGB),
              let canvas = CGContext(
                  data: nil, width: image.width, height: image.height, bitsPerComponent: 8,
                  bytesPerRow: 4 * image.width, space: sRGB, bitmapInfo: layout
              )
        else { throw ColorsenseError("the picture cannot be converted to sRGB") }
        canvas.setFillColor(red: 1, green: 1, blue: 1, alpha: 1)
        canvas.fill(bounds)
        canvas.draw(image, in: bounds)
        width = image.width
        height = image.height
        stride = canvas.bytesPerRow
        bytes = withExtendedLifetime(canvas) { Array(UnsafeRawBufferPointer(start: canvas.data, count: canvas.bytesPerRow * image.height)) }
    }
}

/// A centre and size in pixels, and the angle in radians by which its rows run downhill.
public struct Box {
    public var x: Double, y: Double, width: Double, height: Double, angle = 0.0

    func point(_ across: Double, _ down: Double) -> (x: Double, y: Double) {
        let (dx, dy) = (across * width, down * height)
        return (x + dx * cos(angle) - dy * sin(angle), y + dx * sin(angle) + dy * cos(angle))
    }

    var corners: [(x: Double, y: Double)] { [point(-0.5, -0.5), point(0.5, -0.5), point(0.5, 0.5), point(-0.5, 0.5)] }
    var turnedOver: Box { Box(x: x, y: y, width: width, height: height, angle: angle + .pi) }

    /// `shape` is one of the windows under `search` in the reader's config.
    func window(_ shape: Json) -> Box {
        let centre = point(shape["along"].number + shape["beyond"].number * height / width, shape["down"].number)
        let usual: Double = shape["lengths"].number * width + shape["beside"].number * height
        let wide: Double = shape["flip"].number * max(usual, shape["narrowest"].number * height)
        return Box(x: centre.x, y: centre.y, width: wide, height: shape["tall"].number * height, angle: angle + shape["turn"].number)
    }

    func along(_ other: Box) -> Double { (other.x - x) * cos(angle) + (other.y - y) * sin(angle) }
    func below(_ other: Box) -> Double { (other.y - y) * cos(angle) - (other.x - x) * sin(angle) }
    func holds(_ other: Box) -> Bool { abs(along(other)) < width / 2 && abs(below(other)) < height / 2 }

    /// A box that a model gave in shares of this one.
    func part(_ shares: [Double]) -> Box {
        let centre = point(shares[0], shares[1]), tilt = atan(shares[4] * height / width)
        return Box(x: centre.x, y: centre.y, width: shares[2] * width, height: shares[3] * height, angle: angle + tilt)
    }
}

/// A model's config, and a way to run its graph on an input of the config's size.
struct Model {
    let config: Json
    let run: (MLFeatureValue) throws -> [String: [Double]]

    /// `firstPixels` are RGB levels that replace the start of the top row, after resizing.
    func look(_ frame: Frame, _ box: Box, firstPixels: [[Double]] = []) throws -> [String: [Double]] {
        try run(MLFeatureValue(pixelBuffer: cutOut(frame, box, firstPixels)))
    }

    /// For a graph whose input is a list of numbers. Zeros fill the rest of it.
    func weigh(_ numbers: [Double]) throws -> [String: [Double]] {
        let shape = config["input"]["shape"].items.map { NSNumber(value: Int($0.number)) }
        let input = try MLMultiArray(shape: shape, dataType: .float32)
        for index in 0..<input.count { input[index] = NSNumber(value: index < numbers.count ? numbers[index] : 0) }
        return try run(MLFeatureValue(multiArray: input))
    }

    /// Each pixel is the mean of a grid of bilinear samples. Beyond the frame, its edge repeats.
    private func cutOut(_ frame: Frame, _ box: Box, _ firstPixels: [[Double]]) throws -> CVPixelBuffer {
        let shape = config["input"]["shape"].items, rows = shape[1].number, columns = shape[2].number
        let samples = min(4, max(1, ceil(max(abs(box.width) / columns, box.height / rows))))
        let grid = (0..<Int(samples)).map { (Double($0) + 0.5) / samples }
        var made: CVPixelBuffer?
        CVPixelBufferCreate(nil, Int(columns), Int(rows), kCVPixelFormatType_32BGRA, nil, &made)
        guard let buffer = made else { throw ColorsenseError("there is no memory for a model's input") }
        CVPixelBufferLockBaseAddress(buffer, [])
        defer { CVPixelBufferUnlockBaseAddress(buffer, []) }
        let target = CVPixelBufferGetBaseAddress(buffer)!.assumingMemoryBound(to: UInt8.self)
        for row in 0..<Int(rows) {
            for column in 0..<Int(columns) {
                var total = SIMD4<Double>.zero
                for down in grid {
                    for across in grid {
                        let place = box.point((Double(column) + across) / columns - 0.5, (Double(row) + down) / rows - 0.5)
                        total += sample(frame, place.x - 0.5, place.y - 0.5) / (samples * samples)
                    }
                }
                let start = row * CVPixelBufferGetBytesPerRow(buffer) + column * 4
                for channel in 0..<4 { target[start + channel] = UInt8(total[channel].rounded()) }
            }
        }
        for (column, rgb) in firstPixels.enumerated() {
            for (channel, level) in rgb.reversed().enumerated() { target[column * 4 + channel] = UInt8(level) }
        }
        return buffer
    }

    private func sample(_ frame: Frame, _ x: Double, _ y: Double) -> SIMD4<Double> {
        func pixel(_ column: Int, _ row: Int) -> SIMD4<Double> {
            let at = min(max(row, 0), frame.height - 1) * frame.stride + min(max(column, 0), frame.width - 1) * 4
            return SIMD4(Double(frame.bytes[at]), Double(frame.bytes[at + 1]), Double(frame.bytes[at + 2]), 255)
        }
        let column = Int(floor(x)), row = Int(floor(y)), right = x - floor(x), below = y - floor(y)
        let upper: SIMD4<Double> = pixel(column, row) * (1 - right) + pixel(column + 1, row) * right
        let lower: SIMD4<Double> = pixel(column, row + 1) * (1 - right) + pixel(column + 1, row + 1) * right
        return upper * (1 - below) + lower * below
    }
}

extension Model {
    /// Loads a compiled Core ML model, which holds its own config.
    init(compiled url: URL) throws {
        let graph = try MLModel(contentsOf: url)
        let metadata = graph.modelDescription.metadata[.creatorDefinedKey] as? [String: String]
        guard let text = metadata?["config"] else { throw ColorsenseError("\(url.lastPathComponent) is not from colorsense export") }
        let config = try Json.parse(Data(text.utf8))
        let labels = config["labels"].items.map(\.text)
        let inputName = graph.modelDescription.inputDescriptionsByName.keys.first ?? ""
        self.init(config: config) { input in
            let features = try MLDictionaryFeatureProvider(dictionary: [inputName: input])
            let result = try graph.prediction(from: features)
            var outputs: [String: [Double]] = [:]
            for name in result.featureNames {
                guard let value = result.featureValue(for: name) else { continue }
                if let array = value.multiArrayValue {
                    outputs[name] = (0..<array.count).map { array[$0].doubleValue }
                } else if value.type == .dictionary {
                    outputs["probabilities"] = labels.map { value.dictionaryValue[$0]?.doubleValue ?? 0 }
                }
            }
            return outputs
        }
    }
}

func ranked(_ scores: [Double]) -> [Int] { scores.indices.sorted { scores[$0] > scores[$1] } }

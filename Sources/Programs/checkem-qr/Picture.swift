import Support

/// Grey pixels, row by row from the top: 0 is black.
struct Picture: Sendable {
    let width: Int
    let height: Int
    let pixels: [UInt8]

    init(width: Int, height: Int, pixels: [UInt8]) {
        precondition(width > 0 && height > 0 && pixels.count == width * height)
        self.width = width
        self.height = height
        self.pixels = pixels
    }

    init(width: Int, height: Int, pixel: (_ x: Int, _ y: Int) -> UInt8) {
        let pixels = [UInt8](unsafeUninitializedCapacity: width * height) { buffer, count in
            // Over millions of pixels, ranges and checked buffers would make a debug build crawl.
            guard let start = buffer.baseAddress else { return }
            while count < width * height {
                start[count] = pixel(count % width, count / width)
                count += 1
            }
        }
        self.init(width: width, height: height, pixels: pixels)
    }

    /// Checks a size that a file or a device claims. Call it before allocating memory for the pixels.
    static func checkSize(width: Int, height: Int) throws(Failure) {
        guard width > 0, height > 0 else { throw Failure(.emptyPicture) }
        guard width <= Limits.imagePixels / height else {
            throw Failure(.tooManyPixels, ["count": Limits.imagePixels / 1_000_000])
        }
    }

    var inverted: Picture {
        remapped(width: width, height: height) { source, x, y in ~source[y * width + x] }
    }

    /// The picture with its darkest pixel made black and its lightest white.
    var stretched: Picture {
        var darkest = UInt8.max
        var lightest = UInt8.min
        var index = 0
        while index < pixels.count && lightest &- darkest != .max {
            darkest = min(darkest, pixels[index])
            lightest = max(lightest, pixels[index])
            index += 1
        }
        guard darkest < lightest, lightest - darkest < .max else { return self }
        let levels = (0...255).map { UInt8(clamping: ($0 - Int(darkest)) * 255 / Int(lightest - darkest)) }
        return remapped(width: width, height: height) { source, x, y in levels[Int(source[y * width + x])] }
    }

    /// The picture in black where it is darker than `level`, and else white.
    func split(at level: UInt8) -> Picture {
        remapped(width: width, height: height) { source, x, y in source[y * width + x] < level ? .min : .max }
    }

    func enlarged(by factor: Int) -> Picture {
        remapped(width: width * factor, height: height * factor) { source, x, y in
            source[y / factor * width + x / factor]
        }
    }

    /// The picture at half its size. Averaging evens out the grain of a photograph, and the moiré of a
    /// photographed screen.
    var halved: Picture {
        remapped(width: width / 2, height: height / 2) { source, x, y in
            let top = source + 2 * (y * width + x)
            let bottom = source + 2 * (y * width + x) + width
            return top[0] / 4 + top[1] / 4 + bottom[0] / 4 + bottom[1] / 4
        }
    }

    /// The picture as if seen from further right or further down. `x` and `y` are fractions of its size.
    func tilted(x: Double, y: Double) -> Picture {
        let across = Double(width)
        let down = Double(height)
        // Drawn a little smaller, so that the side which grows stays in view.
        let margin = 1.15
        return remapped(width: width, height: height) { source, column, row in
            let u = Double(column) - across / 2
            let v = Double(row) - down / 2
            let scale = margin / (1 + x * u / across + y * v / down)
            let sourceX = Int(u * scale + across / 2)
            let sourceY = Int(v * scale + down / 2)
            let isInside = sourceX >= 0 && sourceX < width && sourceY >= 0 && sourceY < height
            return isInside ? source[sourceY * width + sourceX] : 128
        }
    }

    /// The picture shrunk to no more than `side` pixels across or down.
    func shrunk(toFit side: Int) -> Picture {
        let step = (max(width, height) + side - 1) / side
        return remapped(width: max(1, width / step), height: max(1, height / step)) { source, x, y in
            source[(y * width + x) * step]
        }
    }

    private func remapped(width: Int, height: Int, _ pixel: (UnsafePointer<UInt8>, Int, Int) -> UInt8)
        -> Picture
    {
        pixels.withUnsafeBufferPointer { buffer in
            guard let source = buffer.baseAddress else { return self }
            return Picture(width: width, height: height) { pixel(source, $0, $1) }
        }
    }
}

/// The brightness of a colour, by ITU-R BT.601.
func luma(red: UInt, green: UInt, blue: UInt) -> UInt { (77 * red + 150 * green + 29 * blue) >> 8 }

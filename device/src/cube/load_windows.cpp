// The 3-D forms of LoadData, which unfold a feature map (C1, H, W, C0) into a matrix: a row for
// each place of the filter, and columns in the order (C1, filter row, filter column, C0).
#include <array>
#include <cstdlib>

#include "cube/fractal.h"
#include "foothill/isa/cube_tiles.h"

namespace foothill::isa {
namespace {

using namespace device;

/// The height or the width of a feature map.
struct Side {
  int64_t size = 0;
  int64_t before = 0;  ///< padding, as is `after`
  int64_t after = 0;

  int64_t placesOf(const Slide& slide) const {
    const int64_t room = before + size + after - (int64_t{slide.taps - 1} * slide.dilation) - 1;
    return room < 0 ? 0 : (room / std::max(slide.stride, 1U)) + 1;
  }

  /// Negative in the padding.
  int64_t indexOf(const Slide& slide, int64_t place, int64_t tap) const {
    const int64_t index = (place * slide.stride) + (tap * slide.dilation) - before;
    return index < size ? index : -1;
  }
};

struct FeatureMap {
  Side height;
  Side width;
};

struct Repeat {
  uint64_t stride = 0;
  uint64_t count = 1;
  bool alongColumns = false;
  uint64_t targetStride = 0;
};

struct WindowRegisters : CoreState {
  std::array<FeatureMap, 2> maps;
  uint64_t padding = 0;
  uint32_t boundary = 0;
  Repeat repeat;

  void resetModes() override { padding = boundary = 0; }
};

/// Some rows, or some strips of 32-byte columns: `count` of them from `first` on, in each repeat.
struct Selection {
  uint64_t first;
  uint64_t count;
  uint64_t paddedCount;
  uint64_t repeats = 1;
  uint64_t stride = 0;

  uint64_t size() const { return repeats * paddedCount; }
  uint64_t indexOf(uint64_t at) const {
    return first + (at / paddedCount * stride) + (at % paddedCount);
  }
};

/// Part of the unfolded matrix in scratch memory, one strip after another.
class Unfolded {
 public:
  Unfolded(const Call& call, ElementType type, const WindowLoad& load, const Selection& rows,
           const Selection& strips)
      : call_(call),
        type_(type),
        load_(load),
        rows_(rows),
        strips_(strips),
        registers_(call.core().state<WindowRegisters>()),
        map_(registers_.maps.at(load.secondMap ? 1 : 0)),
        staged_(call.scratch(rows.size() * strips.size() * kBlockBytes)) {
    const uint64_t channelBits = uint64_t{load.channels} * bitsOf(type);
    fullGroups_ = channelBits / 8 / kBlockBytes;
    restBytes_ = channelBits / 8 % kBlockBytes;
    if (channelBits % 32 != 0 || (restBytes_ != 0 && kBlockBytes % restBytes_ != 0)) {
      call.fault(Kind::BadParameter,
                 "got channelSize = {}, but a last, partial group of channels must hold 4, 8 or "
                 "16 bytes",
                 load.channels);
    }
  }

  /// Reads past `boundary`, unless it is zero, go on at the start of L1.
  Access read(LocalAddress source, uint64_t boundary) const {
    call_.requireSpace(source, "src", Space::L1);
    const uint64_t start = source.bufferAddr;
    const auto placeOf = [&](uint64_t offset) {
      return boundary == 0 ? offset : (start + offset) % boundary;
    };
    if (boundary != 0) source = {Position::A1, 0, 0};
    RunList runs(call_, staged_.size() / (restBytes_ == 0 ? kBlockBytes : restBytes_));
    forEachPiece([&](uint64_t offset, uint64_t bytes, std::byte* /*to*/) {
      runs.add(placeOf(offset), bytes);
    });
    const Access access =
        call_.local(source, roleOf("src", AccessKind::Read, type_), runs.footprint());
    if (access.footprint.bytes() != staged_.size()) fillWith(type_, registers_.padding, staged_);
    forEachPiece([&](uint64_t offset, uint64_t bytes, std::byte* to) {
      std::memcpy(to, access.data + placeOf(offset), bytes);
    });
    return access;
  }

  const std::byte* at(uint64_t strip, uint64_t row) const { return &staged_[offsetOf(strip, row)]; }

 private:
  uint64_t offsetOf(uint64_t strip, uint64_t row) const {
    return ((strip * rows_.size()) + row) * kBlockBytes;
  }

  /// Calls `visit(offset in the map, bytes, staged place)` for all but the padding.
  template <class Visit>
  void forEachPiece(Visit visit) const {
    const uint64_t taps = uint64_t{load_.down.taps} * load_.across.taps;
    const uint64_t groupBytes = map_.height.size * map_.width.size * kBlockBytes;
    for (uint64_t strip = 0; strip < strips_.size(); ++strip) {
      const uint64_t index = strips_.indexOf(strip);
      std::byte* const to = &staged_[offsetOf(strip, 0)];
      if (index < fullGroups_ * taps) {
        forEachPixel(index / taps * groupBytes, kBlockBytes, index % taps, to, visit);
        continue;
      }
      // The last, partial group of channels has several taps in a strip.
      const uint64_t perStrip = restBytes_ == 0 ? 0 : kBlockBytes / restBytes_;
      const uint64_t firstTap = (index - (fullGroups_ * taps)) * perStrip;
      for (uint64_t part = 0; part < perStrip && firstTap + part < taps; ++part) {
        forEachPixel(fullGroups_ * groupBytes, restBytes_, firstTap + part,
                     to + (part * restBytes_), visit);
      }
    }
  }

  template <class Visit>
  void forEachPixel(uint64_t group, uint64_t pixelBytes, uint64_t tap, std::byte* to,
                    Visit& visit) const {
    const int64_t placesAcross = map_.width.placesOf(load_.across);
    const int64_t placesDown = placesAcross == 0 ? 0 : map_.height.placesOf(load_.down);
    const auto tapDown = static_cast<int64_t>(tap / load_.across.taps);
    const auto tapAcross = static_cast<int64_t>(tap % load_.across.taps);
    for (uint64_t start = 0; placesDown != 0 && start < rows_.size(); start += rows_.paddedCount) {
      auto [down, across] = std::div(static_cast<int64_t>(rows_.indexOf(start)), placesAcross);
      for (uint64_t row = start; row < start + rows_.count && down < placesDown; ++row) {
        const int64_t y = map_.height.indexOf(load_.down, down, tapDown);
        const int64_t x = map_.width.indexOf(load_.across, across, tapAcross);
        if (y >= 0 && x >= 0) {
          visit(group + (((y * map_.width.size) + x) * pixelBytes), pixelBytes,
                to + (row * kBlockBytes));
        }
        if (++across == placesAcross) {
          across = 0;
          ++down;
        }
      }
    }
  }

  const Call& call_;
  ElementType type_;
  const WindowLoad& load_;
  Selection rows_;
  Selection strips_;
  const WindowRegisters& registers_;
  const FeatureMap& map_;
  std::span<std::byte> staged_;
  uint64_t fullGroups_;
  uint64_t restBytes_;
};

/// Cuts the strips into fractals, or squares to transpose, which go `placeOf(strip, block)` bytes
/// into the target.
template <class Place>
void write(const Call& call, TypedAddress target, const Unfolded& matrix, const Access& source,
           uint64_t strips, uint64_t blocks, bool transpose, Place placeOf) {
  const uint64_t blockRows = transpose ? fractalColumns(target.type) : kFractalRows;
  const uint64_t blockBytes = blockRows * kBlockBytes;
  const std::span<uint64_t> places = call.scratch<uint64_t>(strips * blocks);
  for (uint64_t at = 0; at < places.size(); ++at) places[at] = placeOf(at / blocks, at % blocks);
  std::ranges::sort(places);
  RunList runs(call, places.size());
  for (const uint64_t place : places) runs.add(place, blockBytes);
  Access accesses[] = {call.local(withRoomForPadding(target.address),
                                  roleOf("dst", AccessKind::Write, target.type), runs.footprint()),
                       source};
  accesses[0].type = ElementType::Other;  // only moved, among padding that may be infinite
  call.issue(Pipe::Mte1, Flow::Mixed, accesses);
  for (uint64_t strip = 0; strip < strips; ++strip) {
    for (uint64_t block = 0; block < blocks; ++block) {
      const std::byte* from = matrix.at(strip, block * blockRows);
      std::byte* to = accesses[0].data + placeOf(strip, block);
      if (transpose) {
        transposeSquare(target.type, from, to);
      } else {
        std::memcpy(to, from, kFractalBytes);
      }
    }
  }
}

/// Whether there is anything to load.
bool requireWindows(const Call& call, const FeatureMap& map, const Slide& down,
                    const Slide& across) {
  call.requireRange("l1H", map.height.size, 0, INT16_MAX);
  call.requireRange("l1W", map.width.size, 0, INT16_MAX);
  call.requireRange("strideH", down.stride, 0, 63);
  call.requireRange("strideW", across.stride, 0, 63);
  return map.height.size != 0 && map.width.size != 0 && down.taps != 0 && across.taps != 0;
}

/// Whatever goes to L0B is transposed.
bool transposes(const Call& call, TypedAddress target, bool asked) {
  const bool transpose = requireOperandSpace(call, target.address) == Space::L0B || asked;
  if (transpose && bitsOf(target.type) < call.family().narrowestTransposedWindow) {
    call.fault(Kind::UnsupportedOnSoc, "cannot transpose {}, nor load it into L0B",
               nameOf(target.type));
  }
  return transpose;
}

/// The fractals from one column of the target to the next, where L0A holds such columns.
uint64_t columnStrideOf(const Call& call, const Repeat& repeat, uint64_t columns, uint64_t dense) {
  if (repeat.targetStride != 0 || columns == 1) return repeat.targetStride;
  if (&call.operation() == &calls::kLoadDataWithStride) {
    call.fault(Kind::BadParameter, "needs a dstStride from SetLoadDataRepeatWithStride");
  }
  call.warnWithCure(Kind::BadParameter, "Foothill leaves no gaps between the columns of fractals",
                    "needs a dstStride from SetLoadDataRepeat on {}", call.core().chip().name);
  return dense;
}

void unfold(const Call& call, TypedAddress target, const LocalAddress& source,
            const WindowLoad& load) {
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport(target.type);
  const auto& registers = call.core().state<WindowRegisters>();
  const Repeat& repeat = registers.repeat;
  if (!requireWindows(call, registers.maps.at(load.secondMap ? 1 : 0), load.down, load.across) ||
      load.channels == 0 || load.rows == 0 || load.columns == 0 || repeat.count == 0) {
    return;
  }
  const uint32_t stripColumns = fractalColumns(target.type);
  if (load.firstColumn % stripColumns != 0) {
    call.report(Kind::BadParameter, "got kStartPt = {}, which is no multiple of {}",
                load.firstColumn, stripColumns);
  }
  const bool transpose = transposes(call, target, load.transpose);
  const bool toRight = call.spaceOf(target.address, "dst") == Space::L0B;

  const uint64_t squareRows =
      transpose ? std::max<uint64_t>(stripColumns, kFractalRows) : kFractalRows;
  Selection rows{load.firstRow, load.rows, alignUp(load.rows, toRight ? stripColumns : squareRows)};
  const uint64_t stripCount = divideUp(load.columns, stripColumns);
  Selection strips{load.firstColumn / stripColumns, stripCount, stripCount};
  Selection& repeated = repeat.alongColumns ? strips : rows;
  repeated.repeats = repeat.count;
  const uint64_t stripsPerStep = call.family().windowStripsPerStep;
  repeated.stride = repeat.stride * (repeat.alongColumns ? stripsPerStep : kFractalRows);
  const Unfolded matrix(call, target.type, load, rows, strips);

  // A transposed square of 32-bit elements is half a fractal, and one of 8-bit elements is two.
  const uint64_t blockRows = transpose ? stripColumns : kFractalRows;
  const uint64_t blockBytes = blockRows * kBlockBytes;
  const uint64_t perFractal = divideUp(kFractalRows, blockRows);
  const uint64_t blocks = rows.size() / blockRows;
  const uint64_t paddedStrips = alignUp(strips.size(), perFractal);
  const bool inColumns = call.family().leftOperandIsNz;
  uint64_t columnBytes = (transpose ? paddedStrips : blocks) * blockBytes;
  if (inColumns) {
    columnBytes = kFractalBytes * columnStrideOf(call, repeat, transpose ? blocks : strips.size(),
                                                 columnBytes / kFractalBytes);
  }
  write(call, target, matrix, matrix.read(source, registers.boundary), strips.size(), blocks,
        transpose, [&](uint64_t strip, uint64_t block) {
          if (transpose && (inColumns || toRight))
            return (block * columnBytes) + (strip * blockBytes);
          if (inColumns) return (strip * columnBytes) + (block * blockBytes);
          if (!transpose) return ((block * paddedStrips) + strip) * blockBytes;
          return ((((strip / perFractal * blocks) + block) * perFractal) + (strip % perFractal)) *
                 blockBytes;
        });
}

}  // namespace

void loadWindows(TypedAddress target, const LocalAddress& source, const WindowLoad& load, Site at) {
  unfold({calls::kLoadData3DV2, at}, target, source, load);
}

void loadWindowsWithStride(TypedAddress target, const LocalAddress& source, const WindowLoad& load,
                           Site at) {
  unfold({calls::kLoadDataWithStride, at}, target, source, load);
}

void loadWindowFractals(TypedAddress target, const LocalAddress& source,
                        const WindowFractalLoad& load, Site at) {
  const Call call(calls::kLoadData3DV1, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport(target.type);
  const auto& registers = call.core().state<WindowRegisters>();
  const FeatureMap& map = registers.maps[0];
  if (!requireWindows(call, map, load.down, load.across)) return;
  call.requireRange("repeatTime", load.repeats, 1, 255);
  call.requireRange("jumpStride", load.targetStride, 1, 127);
  call.requireRange("leftTopH", load.top, -map.height.before, INT16_MAX);
  call.requireRange("leftTopW", load.left, -map.width.before, INT16_MAX);

  const int64_t placeDown = (load.top + map.height.before) / std::max(load.down.stride, 1U);
  const int64_t placeAcross = (load.left + map.width.before) / std::max(load.across.stride, 1U);
  const uint64_t firstRow = (placeDown * map.width.placesOf(load.across)) + placeAcross;
  const uint64_t firstTap =
      (((uint64_t{load.channelGroup} * load.down.taps) + load.tapDown) * load.across.taps) +
      load.tapAcross;
  const uint64_t blocks = load.repeatsDown ? load.repeats : 1;
  const uint64_t strips = load.repeatsDown ? 1 : load.repeats;
  // This form is not told how many channels there are, unless they fill a quarter of a group.
  const uint32_t stripColumns = fractalColumns(target.type);
  const WindowLoad shape{load.down, load.across,
                         load.fewChannels ? stripColumns / 4 : stripColumns << 16};
  const Unfolded matrix(call, target.type, shape,
                        {firstRow, blocks * kFractalRows, blocks * kFractalRows},
                        {load.fewChannels ? firstTap / 4 : firstTap, strips, strips});
  write(call, target, matrix, matrix.read(source, uint64_t{registers.boundary} * kBlockBytes),
        strips, blocks, transposes(call, target, false), [&](uint64_t strip, uint64_t block) {
          return (strip + block) * load.targetStride * kFractalBytes;
        });
}

void setFeatureMap(uint32_t height, uint32_t width, const uint8_t* padding, bool secondMap,
                   Site at) {
  registersOf<WindowRegisters>(calls::kSetFmatrix, at).maps.at(secondMap ? 1 : 0) = {
      {height, padding[2], padding[3]}, {width, padding[0], padding[1]}};
}

void setWindowPadding(uint64_t value, Site at) {
  registersOf<WindowRegisters>(calls::kSetLoadDataPaddingValue, at).padding = value;
}

void setWindowBoundary(uint32_t boundary, Site at) {
  registersOf<WindowRegisters>(calls::kSetLoadDataBoundary, at).boundary = boundary;
}

void setWindowRepeat(uint32_t stride, uint32_t repeats, uint32_t alongColumns, Site at) {
  setWindowRepeat(stride, repeats, alongColumns, 0, at);
}

void setWindowRepeat(uint32_t stride, uint32_t repeats, uint32_t alongColumns,
                     uint32_t targetStride, Site at) {
  const Call call(calls::kSetLoadDataRepeat, at);
  call.requireRange("repeatMode", alongColumns, 0, 1);
  if (targetStride != 0) call.requireForm(forms::kWindowTargetStride, "with a dstStride");
  registersOf<WindowRegisters>(calls::kSetLoadDataRepeat, at).repeat = {
      stride, repeats, alongColumns != 0, targetStride};
}

}  // namespace foothill::isa

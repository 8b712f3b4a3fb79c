#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "matmul/arithmetic.h"
#include "matmul/cube_link.h"
#include "matmul/halves.h"

namespace foothill::matmul {

/// What an object keeps between calls, and a plain descriptor cannot hold.
struct Progress {
  /// A result that waits in the workspace.
  struct Staged {
    StoredMatrix matrix;
    Reply reply;
  };

  /// With isCO1Shared, a block that Iterate has left in L0C.
  struct Waiting {
    std::vector<std::byte> sums;
    Block block;
  };

  std::vector<std::byte> sums;  ///< of `block`, as L0C would hold them but dense
  std::optional<Block> block;
  std::deque<Staged> staged;
  std::deque<Waiting> waiting;
  /// After an asynchronous Iterate with no workspace, each GetTensorC computes a block.
  bool computesOnDemand = false;
  Reply lastReply = 0;
};

/// One call on a Matmul object. It checks the operands, tells both kinds of observer, and computes.
class Job {
 public:
  /// Gives the products that one result sums.
  using Terms = std::function<Operands(uint32_t)>;

  Job(const device::Operation& operation, Object& object, Site at, const Location& target = {});

  const Call& call() const { return call_; }
  Duty duty() const { return duty_; }
  Progress& progress() const { return progress_; }

  /// Which part of each base block this core gets.
  const Halving& halving() const { return halving_; }

  /// The next two keep a base block in `progress().sums`. `target` is for this core's part of it.
  void computeBlock(const Operands& operands, const Block& block, bool accumulate);
  void storeBlock(const StoredMatrix& target, uint8_t atomic);
  void computeIntoL0c(const Operands& operands, const Block& block, const Location& l0c,
                      bool accumulate);

  /// The core's whole share. If `sequential`, its blocks follow one another from `target` on.
  void computeAll(const Terms& terms, uint32_t termCount, const StoredMatrix& target,
                  const Output& output);

  /// From the workspace to UB.
  void copyOut(const StoredMatrix& source, const Location& target);

  /// Stops the scalar unit of a client until the cube core has done that work.
  void waitForCube(Reply reply);
  /// The same for all work so far, with the part that this core does for a result in UB.
  void waitForResult(const Location& target);

 private:
  class AtomicScope;

  void order(device::Pipe from, device::Pipe to) const;
  device::Pipe cubePipe() const;
  device::Pipe readingPipe(Space space) const;
  device::Pipe writingPipe(Space space) const;

  void startRequest() const;
  void read(const StoredMatrix& matrix) const;
  void read(const Operands& operands) const;
  device::SumConversion readScales(Range columns) const;
  /// Checks all of `target`, which `write` then fills part by part.
  AccessKind startWriting(const StoredMatrix& target) const;
  void write(const StoredMatrix& target, const device::SumConversion& conversion, std::byte* sums,
             uint32_t firstColumn) const;
  void clobberLocalWorkspace() const;

  void multiply(const Operands& operands, const Block& block, const device::OutputMatrix& sums,
                bool accumulate);
  void computeByTiles(const Terms& terms, uint32_t termCount, const StoredMatrix& target,
                      uint8_t atomic);
  void describe(const CubeWork& work);
  bool passesThroughWorkspace(const StoredMatrix& target) const;
  Access targetOfCube(const StoredMatrix& target, AccessKind kind) const;
  void describeCopyToUb(const StoredMatrix& target);

  Call call_;
  Object& object_;
  Duty duty_;
  Halving halving_;
  Progress& progress_;
};

}  // namespace foothill::matmul

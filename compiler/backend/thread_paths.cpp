// A warp call takes no mask, so the library must work out which lanes reach it together. They do if
// they are at the same call, through the same callers, in the same round of every loop around
// those.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include "backend/thread_passes.h"
#include "foothill/isa/thread_hooks.h"

namespace foothill::compiler {
namespace {

using llvm::dyn_cast;

/// A loop as the source has it, with the blocks that end in `break`. LLVM's own leaves those out.
struct SourceLoop {
  size_t first;
  size_t last;
  uint32_t number = 0;
  llvm::AllocaInst* round = nullptr;

  bool holds(size_t block) const { return block >= first && block <= last; }
};

bool mayWaitAt(const llvm::Instruction& instruction, const Functions& waiting) {
  if (const auto* call = dyn_cast<llvm::CallBase>(&instruction); call && threadFlagsOf(*call) == 0)
    return call->isIndirectCall() || waiting.contains(call->getCalledFunction());
  const llvm::Value* address = llvm::getLoadStorePointerOperand(&instruction);
  return (threadFlagsOf(instruction) & ~isa::ThreadSite::kInteger) != 0 &&
         (address == nullptr || !llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(address)));
}

/// Whether the block begins between the two ends of the loop that `latch` closes.
bool beginsInside(const llvm::BasicBlock& block, const llvm::BasicBlock& latch) {
  const llvm::MDNode* loop = latch.getTerminator()->getMetadata(llvm::LLVMContext::MD_loop);
  if (loop == nullptr || loop->getNumOperands() < 3) return false;
  const auto* begin = dyn_cast<llvm::DILocation>(loop->getOperand(1));
  const auto* end = dyn_cast<llvm::DILocation>(loop->getOperand(2));
  const auto located = llvm::find_if(block, [](const llvm::Instruction& each) {
    return each.getDebugLoc() && each.getDebugLoc().getLine() != 0;
  });
  if (begin == nullptr || end == nullptr || located == block.end()) return false;
  const llvm::DILocation* place = located->getDebugLoc().get();
  while (place->getInlinedAt() != nullptr) place = place->getInlinedAt();
  const auto orderOf = [](const llvm::DILocation* at) {
    return std::pair(at->getLine(), at->getColumn());
  };
  return orderOf(begin) < orderOf(place) && orderOf(place) < orderOf(end);
}

class FunctionPaths {
 public:
  explicit FunctionPaths(llvm::Function& function)
      : function_(function), builder_(function.getContext()) {
    for (llvm::BasicBlock& block : function) {
      numbers_[&block] = blocks_.size();
      blocks_.push_back(&block);
    }
    findLoops();
  }

  void addFrame(const Functions& waiting) {
    std::vector<llvm::Instruction*> waits;
    size_t depth = 0;
    for (llvm::Instruction& instruction : llvm::instructions(function_)) {
      if (!mayWaitAt(instruction, waiting)) continue;
      waits.push_back(&instruction);
      depth = std::max(depth, loopsAround(instruction).size());
    }
    // The caller's place then says all.
    if (waits.size() <= 1 && depth == 0) return;

    llvm::Type* words = llvm::ArrayType::get(builder_.getInt32Ty(), (2 * depth) + 1);
    frame_ = newVariable(
        function_, llvm::StructType::get(builder_.getInt64Ty(), builder_.getInt64Ty(), words));
    callBefore(*firstStepOf(function_), "foothill_enter_frame");
    for (llvm::BasicBlock* block : blocks_) {
      if (llvm::isa<llvm::ReturnInst>(block->getTerminator()))
        callBefore(*block->getTerminator(), "foothill_leave_frame");
    }
    for (size_t index = 0; index < waits.size(); ++index) describe(*waits[index], index);
  }

 private:
  void findLoops() {
    const llvm::DominatorTree dominators(function_);
    for (size_t first = 0; first < blocks_.size(); ++first) {
      const llvm::BasicBlock* latch = nullptr;
      for (const llvm::BasicBlock* from : llvm::predecessors(blocks_[first])) {
        const size_t least = latch == nullptr ? first : numbers_[latch];
        if (numbers_[from] >= least && dominators.dominates(blocks_[first], from)) latch = from;
      }
      if (latch == nullptr) continue;
      size_t last = numbers_[latch];
      while (last + 1 < blocks_.size() && beginsInside(*blocks_[last + 1], *latch)) ++last;
      loops_.push_back({first, last});
    }
  }

  /// From the outermost.
  std::vector<SourceLoop*> loopsAround(const llvm::Instruction& instruction) {
    std::vector<SourceLoop*> around;
    for (SourceLoop& loop : loops_) {
      if (loop.holds(numbers_[instruction.getParent()])) around.push_back(&loop);
    }
    return around;
  }

  void callBefore(llvm::Instruction& instruction, const char* hook) {
    builder_.SetInsertPoint(&instruction);
    callHook(builder_, hook, builder_.getVoidTy(), {frame_});
  }

  void countRounds(SourceLoop& loop) {
    llvm::Type* word = builder_.getInt32Ty();
    llvm::BasicBlock* header = blocks_[loop.first];
    loop.round = newVariable(function_, word);
    for (llvm::BasicBlock* from : llvm::predecessors(header)) {
      if (!loop.holds(numbers_[from]))
        llvm::IRBuilder<>(from->getTerminator()).CreateStore(builder_.getInt32(0), loop.round);
    }
    llvm::IRBuilder<> builder(&*header->getFirstInsertionPt());
    builder.CreateStore(
        builder.CreateAdd(builder.CreateLoad(word, loop.round), builder.getInt32(1)), loop.round);
  }

  /// Waits are numbered in the source's order, and a loop has the number of its first.
  void describe(llvm::Instruction& wait, uint32_t number) {
    const std::vector<SourceLoop*> loops = loopsAround(wait);
    for (SourceLoop* loop : loops) {
      if (loop->round != nullptr) continue;
      loop->number = number;
      countRounds(*loop);
    }
    builder_.SetInsertPoint(&wait);
    std::vector<llvm::Value*> words;
    for (const SourceLoop* loop : loops) {
      words.push_back(builder_.getInt32(loop->number));
      words.push_back(builder_.CreateLoad(builder_.getInt32Ty(), loop->round));
    }
    words.push_back(builder_.getInt32(number));
    llvm::Type* type = frame_->getAllocatedType();
    builder_.CreateStore(builder_.getInt64(words.size()),
                         builder_.CreateStructGEP(type, frame_, 1));
    for (size_t index = 0; index < words.size(); ++index) {
      llvm::Value* place[] = {builder_.getInt32(0), builder_.getInt32(2), builder_.getInt32(index)};
      builder_.CreateStore(words[index], builder_.CreateInBoundsGEP(type, frame_, place));
    }
  }

  llvm::Function& function_;
  llvm::IRBuilder<> builder_;
  std::vector<llvm::BasicBlock*> blocks_;
  llvm::DenseMap<const llvm::BasicBlock*, size_t> numbers_;
  std::vector<SourceLoop> loops_;
  llvm::AllocaInst* frame_ = nullptr;
};

}  // namespace

Functions addPathFrames(const Functions& ofThreads, const FactsOf& factsOf) {
  Functions waiting;
  for (llvm::Function& function : *ofThreads.front()->getParent()) {
    // Thread code in another file may do anything.
    if (function.isDeclaration() &&
        (function.getName().str().starts_with("foothill_lane_") || factsOf(function).isThreadCode))
      waiting.insert(&function);
  }
  const auto waits = [&](const llvm::Instruction& each) { return mayWaitAt(each, waiting); };
  for (size_t known = SIZE_MAX; std::exchange(known, waiting.size()) != waiting.size();) {
    // Callees mostly come after their callers.
    for (llvm::Function* function : llvm::reverse(ofThreads)) {
      if (!waiting.contains(function) && llvm::any_of(llvm::instructions(*function), waits))
        waiting.insert(function);
    }
  }
  for (llvm::Function* function : waiting) {
    if (!function->isDeclaration()) FunctionPaths(*function).addFrame(waiting);
  }
  return waiting;
}

}  // namespace foothill::compiler

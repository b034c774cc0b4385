#include "kernels/simt/decoder.h"

#include "kernels/error.h"
#include "kernels/simt/flow_order.h"
#include "kernels/simt/operations/decoding.h"
#include "kernels/simt/ptx/mangling.h"

#include <algorithm>

namespace warpfield::simt {
namespace {

using Exit = BasicBlock::Exit;

constexpr std::size_t mostStatements = 1 << 20;

/// Cuts one function into basic blocks, and decodes the statements that lead from one to another.
class FunctionDecoder {
public:
    FunctionDecoder(const ptx::Function& syntax, Function& function, Linker& linker, const Memory& memory)
        : syntax_(syntax), blocks_(function.blocks), names_(syntax, function, linker, memory) {}

    /// Statements that are not from the user's file count as part of the `line` before them.
    void run(int sourceFile, int line) {
        blocks_.emplace_back();
        for (const ptx::Statement& statement : syntax_.statements)
            if (!statement.label.empty()) {
                if (!labels_
                         .try_emplace({statement.scope, statement.label},
                                      Label{&statement, static_cast<int>(blocks_.size())})
                         .second)
                    throw InputError("The PTX has two labels " + ptx::plainName(statement.label) + '.');
                blocks_.emplace_back();
            }

        int current = 0;
        for (const ptx::Statement& statement : syntax_.statements) {
            line = statement.lineIn(sourceFile, line);
            if (!statement.label.empty()) {
                const int labelled = labels_.at({statement.scope, statement.label}).block;
                blocks_[std::exchange(current, labelled)].targets = {labelled};
                blocks_[current].last.line = static_cast<std::uint16_t>(line);
            } else if (decode(Decoding(statement, line, names_, blocks_[current]))) {
                const auto following = static_cast<int>(blocks_.size());
                BasicBlock& block = blocks_[std::exchange(current, following)];
                if (block.last.guard != noSlot || (block.exit != Exit::Jump && block.exit != Exit::Switch))
                    block.next = following;
                blocks_.push_back({.last = {.line = static_cast<std::uint16_t>(line)}});
            }
        }
        blocks_[current].exit = Exit::Return;
        names_.finish();
        orderForReconvergence(blocks_);
    }

private:
    struct Label {
        const ptx::Statement* statement;
        int block;
    };

    /// Returns whether the statement ends its block.
    bool decode(Decoding statement) {
        if (!decodeFlow(statement) && !decodeFloatOperation(statement) &&
            !decodeIntegerOperation(statement) && !decodeBitOperation(statement) &&
            !decodeComparison(statement) && !decodeMove(statement) && !decodeMemoryOperation(statement) &&
            !decodeSynchronisation(statement))
            statement.refuse();
        statement.finish();
        return statement.endsBlock();
    }

    bool decodeFlow(Decoding& statement) {
        const std::string_view name = statement.name();
        if (name == "bra") {
            statement.endBlock(Exit::Jump).targets = {labelled(statement, statement.operand(0)).block};
        } else if (name == "brx" && statement.take("idx")) {
            const Slot index = statement.in(0, Scalar::U32);
            BasicBlock& block = statement.endBlock(Exit::Switch);
            block.last.in[0] = index;
            block.cost += 2 * cost::laneByLane;
            for (const ptx::Operand& target : labelled(statement, statement.operand(1)).statement->operands)
                block.targets.push_back(labelled(statement, target).block);
        } else if (name == "call") {
            decodeCall(statement);
        } else if (name == "ret" || name == "exit" || name == "trap") {
            statement.endBlock(name == "ret" ? Exit::Return : name == "exit" ? Exit::Quit : Exit::Trap);
        } else {
            return false;
        }
        statement.take("uni");
        return true;
    }

    void decodeCall(Decoding& statement) {
        const auto isList = [&](std::size_t index) {
            return index < statement.operands() && statement.operand(index).kind == ptx::Operand::Kind::List;
        };
        const std::size_t callee = isList(0) ? 1 : 0;
        const std::string_view name = statement.operand(callee).name;
        if (name == "malloc" || name == "free")
            statement.refuse("memory from new or malloc");
        const Exit exit = name == "vprintf" ? Exit::Print : name == "__assertfail" ? Exit::Trap : Exit::Call;
        const Slot pointer = exit == Exit::Call ? statement.in(callee, Scalar::U64) : noSlot;

        BasicBlock& block = statement.endBlock(exit);
        block.last.in[0] = pointer;
        block.cost += cost::call;
        if (isList(0))
            block.results = parameters(statement, 0);
        if (isList(callee + 1))
            block.arguments = parameters(statement, callee + 1);
        if (exit == Exit::Print &&
            (block.arguments.size() != 2 ||
             std::ranges::count(block.results, 4, &ParameterBytes::size) != std::ssize(block.results)))
            statement.refuse();
    }

    std::vector<ParameterBytes> parameters(const Decoding& statement, std::size_t operand) const {
        std::vector<ParameterBytes> list;
        for (const ptx::Operand& part : statement.parts(operand)) {
            const std::optional<ParameterBytes> bytes = names_.parameterNamed(part.name, statement.scope());
            if (!bytes)
                statement.refuse();
            list.push_back(*bytes);
        }
        return list;
    }

    [[nodiscard]] const Label& labelled(const Decoding& statement, const ptx::Operand& target) const {
        for (ptx::Scope scope = statement.scope();; scope = syntax_.outerScopes[scope]) {
            if (const auto found = labels_.find({scope, target.name}); found != labels_.end())
                return found->second;
            if (scope == 0)
                statement.refuse("the label " + ptx::plainName(target.name));
        }
    }

    const ptx::Function& syntax_;
    std::vector<BasicBlock>& blocks_;
    Names names_;
    std::map<std::pair<ptx::Scope, std::string_view>, Label> labels_;
};

} // namespace

Program decode(const ptx::Module& module, Memory& memory) {
    Linker linker(module, memory);
    linker.addressOf(memory.launch().entry, 0);
    if (linker.functions().empty() || !linker.functions().front().syntax->isKernel)
        throw InputError("The code has no kernel " + ptx::plainName(memory.launch().entry) + '.');

    Program program;
    std::size_t statements = 0;
    while (program.functions.size() < linker.functions().size()) {
        const auto [syntax, line] = linker.functions()[program.functions.size()];
        if ((statements += syntax->statements.size()) > mostStatements)
            throw InputError("The kernel is too long for the simulator. Unroll its loops less.");
        const auto number = static_cast<int>(program.functions.size());
        Function& function = program.functions.emplace_back(Function{ptx::plainName(syntax->name), number});
        FunctionDecoder(*syntax, function, linker, memory).run(module.sourceFile, line);
        linker.initialiseVariables();
        for (BasicBlock& block : function.blocks) {
            block.number = program.blocks++;
            program.lastLine = std::max<int>(program.lastLine, block.last.line);
            for (const BasicBlock::Share& share : block.shares)
                program.lastLine = std::max(program.lastLine, share.line);
        }
    }
    memory.finishDeclaring();
    return program;
}

} // namespace warpfield::simt

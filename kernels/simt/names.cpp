#include "kernels/simt/names.h"

#include "kernels/error.h"
#include "kernels/portable.h"

#include <utility>

namespace warpfield::simt {
namespace {

constexpr Slot mostSlots = 1 << 20;

} // namespace

Names::Names(const ptx::Function& syntax, Function& function, Linker& linker, const Memory& memory)
    : syntax_(syntax), function_(function), linker_(linker), launch_(memory.launch()),
      carry_(temporary(false)) {
    if (function.number == 0)
        bind(memory.parameters());
    else
        for (const ptx::Variable& parameter : syntax.parameters)
            function.parameters.push_back(place(parameter));
    for (const ptx::Variable& result : syntax.results)
        function.results.push_back(place(result));
    for (const ptx::Variable& variable : syntax.variables) {
        variables_[{variable.scope, variable.name}] = &variable;
        if (variable.space == ptx::Space::Local || variable.space == ptx::Space::Parameter)
            place(variable);
    }
}

void Names::bind(const std::vector<Argument>& arguments) {
    if (arguments.size() != syntax_.parameters.size())
        throw InputError("The kernel takes " + std::to_string(syntax_.parameters.size()) +
                         " arguments, but the scene gives it " + std::to_string(arguments.size()) + '.');
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const ptx::Variable& parameter = syntax_.parameters[index];
        const Argument& argument = arguments[index];
        const bool anyKind = parameter.type.starts_with('b');
        if (parameter.bytes() != std::ssize(argument.bytes) ||
            (!anyKind && parameter.type.starts_with('f') != isFloating(argument.type)))
            throw InputError("Parameter " + std::to_string(index + 1) +
                             " of the kernel is not of the type of " + argument.name +
                             ", which the scene gives it.");
        arguments_[parameter.name] = &argument;
    }
    if (syntax_.mostThreads > 0 && launch_.block.count() > syntax_.mostThreads)
        throw InputError("The block has " + std::to_string(launch_.block.count()) +
                         " threads, but the kernel's __launch_bounds__ allow " +
                         std::to_string(syntax_.mostThreads) + '.');
}

ParameterBytes Names::place(const ptx::Variable& variable) {
    int& end = variable.space == ptx::Space::Local ? function_.localBytes : function_.parameterBytes;
    const int offset = roundUp(end, variable.alignment);
    if (offset + variable.bytes() > mostLocalBytes)
        throw InputError("The local arrays of " + function_.name + " take " +
                         describeBytes(static_cast<double>(offset + variable.bytes())) +
                         " in each thread, and a GPU allows 512 KiB. Make them smaller.");
    end = offset + static_cast<int>(variable.bytes());
    variables_[{variable.scope, variable.name}] = &variable;
    offsets_[&variable] = offset;
    return {offset, end - offset};
}

Slot Names::temporary(bool wide) {
    if (function_.slots > mostSlots)
        throw InputError("The kernel is too long for the simulator. Unroll its loops less.");
    return std::exchange(function_.slots, function_.slots + (wide ? 2 : 1));
}

Slot Names::preset(const Preset& preset) {
    Slot& slot = presets_[preset];
    return slot != noSlot ? slot : slot = temporary(preset.wide);
}

void Names::finish() {
    function_.presets.assign(presets_.begin(), presets_.end());
}

const ptx::Variable* Names::find(std::string_view name, ptx::Scope scope) const {
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    for (;; scope = syntax_.outerScopes[scope]) {
        if (const auto exact = variables_.find({scope, name}); exact != variables_.end())
            return exact->second;
        if (const auto range = variables_.find({scope, stem});
            range != variables_.end() && range->second->range > 0)
            return range->second;
        if (scope == 0)
            return nullptr;
    }
}

std::optional<Value> Names::registerNamed(std::string_view name, ptx::Scope scope) {
    const ptx::Variable* variable = find(name, scope);
    if (variable == nullptr || variable->space != ptx::Space::Register)
        return std::nullopt;
    const bool wide = variable->elementBytes == 8;
    Slot& slot = registers_[{variable, name}];
    return Value{slot != noSlot ? slot : slot = temporary(wide), wide};
}

std::optional<Value> Names::specialRegister(std::string_view name) {
    using Kind = Preset::Kind;
    const auto sized = [](int size) { return Preset{.value = static_cast<std::uint64_t>(size)}; };
    const Dim3 block = launch_.block;
    const Dim3 grid = launch_.grid;
    const auto specials = std::to_array<std::pair<std::string_view, Preset>>({
        {"%tid.x", {Kind::Thread, 0}},
        {"%tid.y", {Kind::Thread, 1}},
        {"%tid.z", {Kind::Thread, 2}},
        {"%ctaid.x", {Kind::Block, 0}},
        {"%ctaid.y", {Kind::Block, 1}},
        {"%ctaid.z", {Kind::Block, 2}},
        {"%ntid.x", sized(block.x)},
        {"%ntid.y", sized(block.y)},
        {"%ntid.z", sized(block.z)},
        {"%nctaid.x", sized(grid.x)},
        {"%nctaid.y", sized(grid.y)},
        {"%nctaid.z", sized(grid.z)},
        {"%laneid", {Kind::Lane}},
        {"%warpid", {Kind::Warp}},
        {"%lanemask_eq", {Kind::LaneMask, 1}},
        {"%lanemask_lt", {Kind::LaneMask, 2}},
        {"%lanemask_le", {Kind::LaneMask, 3}},
        {"%lanemask_gt", {Kind::LaneMask, 4}},
        {"%lanemask_ge", {Kind::LaneMask, 5}},
        {"WARP_SZ", sized(warpLanes)},
        {"%dynamic_smem_size", sized(launch_.sharedBytes)},
    });
    for (const auto& [special, meaning] : specials)
        if (special == name)
            return Value{preset(meaning)};
    return std::nullopt;
}

std::optional<Value> Names::valueNamed(std::string_view name, std::uint64_t offset,
                                       const ptx::Statement& place, int line) {
    const ptx::Variable* variable = find(name, place.scope);
    if (variable == nullptr) {
        if (const std::optional<std::uint64_t> address = linker_.addressOf(name, line))
            return Value{number(*address + offset, true), true};
        return offset == 0 ? specialRegister(name) : std::nullopt;
    }
    if (variable->space == ptx::Space::Register)
        return offset == 0 ? registerNamed(name, place.scope) : std::nullopt;
    if (const auto inFrame = offsets_.find(variable); inFrame != offsets_.end()) {
        const auto kind =
            variable->space == ptx::Space::Local ? Preset::Kind::Local : Preset::Kind::Parameter;
        return Value{preset({kind, inFrame->second + offset, true}), true};
    }
    return Value{number(linker_.addressOf(*variable, line) + offset, true), true};
}

const Argument* Names::argumentNamed(std::string_view name) const {
    const auto found = arguments_.find(name);
    return found == arguments_.end() ? nullptr : found->second;
}

std::optional<ParameterBytes> Names::parameterNamed(std::string_view name, ptx::Scope scope) const {
    const ptx::Variable* variable = find(name, scope);
    if (variable == nullptr || variable->space != ptx::Space::Parameter)
        return std::nullopt;
    return ParameterBytes{offsets_.at(variable), static_cast<int>(variable->bytes())};
}

} // namespace warpfield::simt

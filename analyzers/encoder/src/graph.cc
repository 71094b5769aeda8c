#include "graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <optional>

#include "fovea/error.h"

namespace fovea {
namespace {

using enum onnx::Function;
using onnx::call;
using Value = onnx::Handle<ReleaseValue>;

constexpr int float_elements = 1, int32_elements = 6, int64_elements = 7;

void* default_allocator() {
    void* allocator = nullptr;
    call(GetAllocatorWithDefaultOptions, &allocator);
    return allocator;
}

std::vector<std::string> port_names(void* session, onnx::Function count_of, onnx::Function name_at) {
    size_t count = 0;
    call(count_of, session, &count);
    std::vector<std::string> names;
    for (size_t i = 0; i < count; ++i) {
        char* name = nullptr;
        call(name_at, session, i, default_allocator(), &name);
        names.emplace_back(name);
        call(AllocatorFree, default_allocator(), name);
    }
    return names;
}

std::pair<int, std::vector<std::int64_t>> type_and_shape(void* tensor_info) {
    if (tensor_info == nullptr) return {};
    int type = 0;
    size_t rank = 0;
    call(GetTensorElementType, tensor_info, &type);
    call(GetDimensionsCount, tensor_info, &rank);
    std::vector<std::int64_t> shape(rank);
    call(GetDimensions, tensor_info, shape.data(), rank);
    return {type, shape};
}

// Exporters name inputs freely, so their types and ranks decide first.
std::optional<Graph::Role> role_of(const Graph::Input& input) {
    using enum Graph::Role;
    if (input.type == float_elements && input.shape.size() == 4) return pixels;
    if ((input.type != int64_elements && input.type != int32_elements) || input.shape.size() != 2) return {};
    for (const auto& [word, role] :
         {std::pair{"mask", mask}, {"type", segments}, {"segment", segments}, {"position", positions}}) {
        if (input.name.find(word) != std::string::npos) return role;
    }
    return ids;
}

std::vector<std::int64_t> numbers_for(Graph::Role role, const Tokens& tokens) {
    if (role == Graph::Role::ids) return tokens.ids;
    std::vector<std::int64_t> numbers(tokens.ids.size());
    if (role == Graph::Role::mask) std::fill_n(numbers.begin(), tokens.unpadded, 1);
    if (role == Graph::Role::positions) std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

template <class Element, class Given>
void fill_value(Value& value, int type, const std::vector<std::int64_t>& shape,
                const std::vector<Given>& given) {
    call(CreateTensorAsOrtValue, default_allocator(), shape.data(), shape.size(), type, &value.pointer);
    Element* elements = nullptr;
    call(GetTensorMutableData, value.pointer, &elements);
    std::ranges::transform(given, elements, [](Given element) { return static_cast<Element>(element); });
}

}  // namespace

Graph::Graph(const std::filesystem::path& file) : file_(file) {
    onnx::Handle<ReleaseSessionOptions> options;
    call(CreateSessionOptions, &options.pointer);
    // Figures and searches are the units of parallel work.
    call(SetIntraOpNumThreads, options.pointer, 1);
    // A pattern would be kept for each length of text.
    call(DisableMemPattern, options.pointer);
    call(CreateSession, onnx::environment(), file.c_str(), options.pointer, &session_.pointer);
    outputs_ = port_names(session_.pointer, SessionGetOutputCount, SessionGetOutputName);
    for (const std::string& name : port_names(session_.pointer, SessionGetInputCount, SessionGetInputName)) {
        onnx::Handle<ReleaseTypeInfo> info;
        void* tensor_info = nullptr;
        call(SessionGetInputTypeInfo, session_.pointer, inputs_.size(), &info.pointer);
        call(CastTypeInfoToTensorInfo, info.pointer, &tensor_info);
        Input found{name};
        std::tie(found.type, found.shape) = type_and_shape(tensor_info);
        const std::optional<Role> role = role_of(found);
        if (!role || input(*role) != nullptr) {
            throw Error(fmt::format(
                "{} has the input '{}', but an encoder takes tokens or 32-bit pixels alone", file_, name));
        }
        found.role = *role;
        inputs_.push_back(std::move(found));
    }
}

const Graph::Input* Graph::input(Role role) const {
    const auto found = std::ranges::find(inputs_, role, &Input::role);
    return found == inputs_.end() ? nullptr : &*found;
}

std::string Graph::output(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        if (std::ranges::find(outputs_, name) != outputs_.end()) return std::string(name);
    }
    if (outputs_.empty() || outputs_[0] == "logits" ||
        (input(Role::ids) != nullptr && input(Role::pixels) != nullptr)) {
        throw Error(fmt::format("{} has no output called {}", file_, fmt::join(names, " or ")));
    }
    return outputs_[0];
}

Tensor Graph::run(const std::string& output, const Tokens& tokens, const Tensor& pixels) const {
    std::vector<Value> values(inputs_.size());
    std::vector<void*> given;
    std::vector<const char*> names;
    const std::vector<std::int64_t> row{1, static_cast<std::int64_t>(tokens.ids.size())};
    for (const Input& input : inputs_) {
        Value& value = values[given.size()];
        if (input.role == Role::pixels)
            fill_value<float>(value, input.type, pixels.shape, pixels.values);
        else if (input.type == int32_elements)
            fill_value<std::int32_t>(value, input.type, row, numbers_for(input.role, tokens));
        else
            fill_value<std::int64_t>(value, input.type, row, numbers_for(input.role, tokens));
        given.push_back(value.pointer);
        names.push_back(input.name.c_str());
    }
    Value result;
    const char* wanted = output.c_str();
    call(Run, session_.pointer, nullptr, names.data(), given.data(), given.size(), &wanted, size_t{1},
         &result.pointer);

    onnx::Handle<ReleaseTensorTypeAndShapeInfo> info;
    call(GetTensorTypeAndShape, result.pointer, &info.pointer);
    const auto [type, shape] = type_and_shape(info.pointer);
    const std::int64_t count =
        std::accumulate(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
    if (type != float_elements || shape.size() < 2 || shape[0] != 1 || count == 0)
        throw Error(fmt::format("the output '{}' of {} is not a batch of 32-bit vectors", output, file_));
    const float* elements = nullptr;
    call(GetTensorMutableData, result.pointer, &elements);
    return {shape, {elements, elements + count}};
}

}  // namespace fovea

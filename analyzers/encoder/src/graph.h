#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "onnx_runtime.h"

namespace fovea {

struct Tensor {
    std::vector<std::int64_t> shape;
    std::vector<float> values;
};

struct Tokens {
    std::vector<std::int64_t> ids;
    size_t unpadded = 0;
};

/// One ONNX file. It is thread-safe, and its calls throw Error.
class Graph {
  public:
    enum class Role : std::uint8_t { ids, mask, segments, positions, pixels };
    struct Input {
        std::string name;
        Role role = Role::ids;
        int type = 0;                     ///< ONNX's number for its elements.
        std::vector<std::int64_t> shape;  ///< Negative where any size will do.
    };

    explicit Graph(const std::filesystem::path& file);

    /// Null if it has none.
    const Input* input(Role role) const;
    /// The first of `names` that it has. Failing that its first output, if it holds a single tower.
    std::string output(std::initializer_list<std::string_view> names) const;
    /// For a batch of one. A graph of two towers needs both inputs, whichever output is wanted.
    Tensor run(const std::string& output, const Tokens& tokens, const Tensor& pixels) const;

  private:
    std::string file_;
    onnx::Handle<onnx::Function::ReleaseSession> session_;
    std::vector<Input> inputs_;
    std::vector<std::string> outputs_;
};

}  // namespace fovea

#include "onnx_runtime.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "fovea/error.h"
#include "fovea/model_files.h"

namespace fs = std::filesystem;

namespace fovea::onnx {
namespace {

constexpr std::uint32_t api_version = 12;

struct ApiBase {
    void* const* (*get_api)(std::uint32_t version);
    const char* (*get_version)();
};

// The makers' wheel holds the library under its full version number.
std::string library_path() {
    std::string chosen = environment_variable("FOVEA_ONNX_RUNTIME");
    const fs::path target =
        chosen.empty() ? fs::path(environment_variable("HOME")) / ".local/share/fovea" : fs::path(chosen);
    std::error_code absent;
    for (const auto& file : fs::directory_iterator(target / "onnxruntime/capi", absent)) {
        if (file.path().filename().native().starts_with("libonnxruntime.so")) return file.path();
    }
    return chosen.empty() ? "libonnxruntime.so.1" : chosen;
}

void* const* load_functions() {
    // The makers' builds otherwise report each use to them.
    setenv("ORT_DISABLE_TELEMETRY", "1", 0);
    void* library = dlopen(library_path().c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* entry = library == nullptr ? nullptr : dlsym(library, "OrtGetApiBase");
    const std::string cause = entry == nullptr ? dlerror() : "the one found is older than 1.12";
    void* const* functions =
        entry == nullptr ? nullptr : reinterpret_cast<const ApiBase* (*)()>(entry)()->get_api(api_version);
    if (functions == nullptr) {
        throw Error(
            fmt::format("an encoder needs ONNX Runtime: run 'python3 -m pip install --no-deps --target "
                        "~/.local/share/fovea onnxruntime' ({})",
                        cause));
    }
    return functions;
}

}  // namespace

void* address_of(Function function) {
    static void* const* const functions = load_functions();
    return functions[static_cast<size_t>(function)];
}

void check_status(void* status) {
    if (status == nullptr) return;
    Handle<Function::ReleaseStatus> owned;
    owned.pointer = status;
    throw Error(fmt::format("ONNX Runtime: {}", reinterpret_cast<const char* (*)(void*)>(
                                                    address_of(Function::GetErrorMessage))(status)));
}

void* environment() {
    static void* const made = [] {
        constexpr int log_only_fatal = 4;
        void* handle = nullptr;
        call(Function::CreateEnv, log_only_fatal, "fovea", &handle);
        return handle;
    }();
    return made;
}

}  // namespace fovea::onnx

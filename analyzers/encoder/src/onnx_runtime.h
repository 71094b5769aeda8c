#pragma once

#include <cstddef>

/// ONNX Runtime's C interface, loaded when it is first needed. That interface is a table of functions which
/// only ever grows, so calling them by their places needs no header at build time. Every handle is a void*.
namespace fovea::onnx {

/// Places in `struct OrtApi` of onnxruntime_c_api.h.
enum class Function : unsigned char {
    GetErrorMessage = 2,
    CreateEnv = 3,
    CreateSession = 7,
    Run = 9,
    CreateSessionOptions = 10,
    DisableMemPattern = 17,
    SetIntraOpNumThreads = 24,
    SessionGetInputCount = 30,
    SessionGetOutputCount = 31,
    SessionGetInputTypeInfo = 33,
    SessionGetInputName = 36,
    SessionGetOutputName = 37,
    CreateTensorAsOrtValue = 48,
    GetTensorMutableData = 51,
    CastTypeInfoToTensorInfo = 55,
    GetTensorElementType = 60,
    GetDimensionsCount = 61,
    GetDimensions = 62,
    GetTensorTypeAndShape = 65,
    AllocatorFree = 76,
    GetAllocatorWithDefaultOptions = 78,
    ReleaseStatus = 93,
    ReleaseSession = 95,
    ReleaseValue = 96,
    ReleaseTypeInfo = 98,
    ReleaseTensorTypeAndShapeInfo = 99,
    ReleaseSessionOptions = 100,
};

/// Throws Error, with the command that installs it, if the runtime is missing.
void* address_of(Function function);
/// Throws Error with the status's message, unless it is null.
void check_status(void* status);
/// The process's OrtEnv.
void* environment();

/// Calls a function that returns a status. The arguments must have exactly the widths that it declares.
template <class... Arguments>
void call(Function function, Arguments... arguments) {
    check_status(reinterpret_cast<void* (*)(Arguments...)>(address_of(function))(arguments...));
}

/// Owns what `release` frees.
template <Function release>
struct Handle {
    Handle() = default;
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() {
        if (pointer != nullptr) free(pointer);
    }

    void (*free)(void*) = reinterpret_cast<void (*)(void*)>(address_of(release));
    void* pointer = nullptr;
};

}  // namespace fovea::onnx

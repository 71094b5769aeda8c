#include "pdf/svg.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdint>
#include <cstdlib>

#include "decode/codecs.h"
#include "fovea/error.h"
#include "fovea/plain_text.h"

namespace fovea {
namespace {

// The layouts of GError and RsvgRectangle. Their headers would bring GLib's and GDK's into the build.
struct GlibError {
    std::uint32_t domain;
    int code;
    const char* message;
};
struct SvgViewport {
    double x = 0, y = 0, width = 0, height = 0;
};

int append_pdf_bytes(void* pdf, const char* bytes, unsigned size) {
    static_cast<std::string*>(pdf)->append(bytes, size);
    return 0;
}

}  // namespace

SvgConverter::SvgConverter() : library_(dlopen("librsvg-2.so.2", RTLD_LAZY | RTLD_LOCAL)) {
    if (library_ == nullptr)
        throw Error(fmt::format("reading SVG needs the package librsvg2-2: {}", dlerror()));
}

const SvgConverter& SvgConverter::loaded() {
    static const SvgConverter converter;
    return converter;
}

template <class Result, class... Arguments>
Result SvgConverter::call(const char* function, Arguments... arguments) const {
    void* address = dlsym(library_, function);
    if (address == nullptr) throw Error("reading SVG needs librsvg 2.52 or later");
    return reinterpret_cast<Result (*)(Arguments...)>(address)(arguments...);
}

std::string SvgConverter::to_pdf(std::string_view svg) const {
    // Its filters would start a thread for each core, whose stacks count against the limit on memory.
    setenv("RAYON_NUM_THREADS", "1", 1);
    GlibError* error = nullptr;
    const auto check = [&] {
        if (error != nullptr) throw_damaged("SVG", trimmed(error->message));
    };
    // The flag lifts libxml2's limit of 10 MB on an embedded image. Without a base file, librsvg follows only
    // data: links.
    constexpr int unlimited = 1;
    void* stream = call<void*>("g_memory_input_stream_new_from_data", svg.data(), svg.size(), nullptr);
    void* handle =
        call<void*>("rsvg_handle_new_from_stream_sync", stream, nullptr, unlimited, nullptr, &error);
    check();
    // A drawing without a size of its own is fitted into a square. The margins are cut off later.
    SvgViewport viewport;
    constexpr double side = 800;
    const bool has_size = call<int>("rsvg_handle_get_intrinsic_size_in_pixels", handle, &viewport.width,
                                    &viewport.height) != 0 &&
                          viewport.width > 0 && viewport.height > 0;
    const double scale = has_size ? side / std::max(viewport.width, viewport.height) : 0;
    viewport = {0, 0, has_size ? viewport.width * scale : side, has_size ? viewport.height * scale : side};
    std::string pdf;
    void* surface = call<void*>("cairo_pdf_surface_create_for_stream", append_pdf_bytes, &pdf, viewport.width,
                                viewport.height);
    call<int>("rsvg_handle_render_document", handle, call<void*>("cairo_create", surface), &viewport, &error);
    check();
    call<void>("cairo_surface_finish", surface);
    return pdf;
}

}  // namespace fovea

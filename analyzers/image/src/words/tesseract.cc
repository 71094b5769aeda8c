#include "words/tesseract.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <tesseract/capi.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "fovea/error.h"

namespace fovea {
namespace {

constexpr int text_rows = 26, margin = 4;

/// Tesseract's C interface. Linking it would load 55 libraries at every start, whether or not there is text.
class Library {
    void* handle_ = dlopen("libtesseract.so.5", RTLD_LAZY | RTLD_LOCAL);

  public:
    Library() {
        if (handle_ == nullptr)
            throw Error(fmt::format("reading words needs the package libtesseract5: {}", dlerror()));
    }

    template <class Function>
    Function* find(const char* name) const {
        return reinterpret_cast<Function*>(dlsym(handle_, name));
    }
};

const Library& library() {
    static const Library loaded;
    return loaded;
}

#define TESSERACT(name) library().find<decltype(name)>(#name)

/// While it lives, OpenMP runs this thread's parallel regions on this thread, whatever they ask for.
class WithoutOpenMp {
  public:
    WithoutOpenMp() {
        if (set_ != nullptr) set_(0);
    }
    ~WithoutOpenMp() {
        if (set_ != nullptr) set_(before_);
    }
    WithoutOpenMp(const WithoutOpenMp&) = delete;
    WithoutOpenMp& operator=(const WithoutOpenMp&) = delete;

  private:
    void (*set_)(int) = library().find<void(int)>("omp_set_max_active_levels");
    int before_ = set_ != nullptr ? library().find<int()>("omp_get_max_active_levels")() : 0;
};

using Engine = std::unique_ptr<TessBaseAPI, decltype(&TessBaseAPIDelete)>;

Engine make_engine() {
    // Engines share their dictionaries and some settings.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    Engine engine(TESSERACT(TessBaseAPICreate)(), TESSERACT(TessBaseAPIDelete));
    const auto set = [&](const char* name, const char* value) {
        TESSERACT(TessBaseAPISetVariable)(engine.get(), name, value);
    };
    static std::once_flag silenced;
    std::call_once(silenced, set, "debug_file", "/dev/null");
    if (TESSERACT(TessBaseAPIInit2)(engine.get(), nullptr, "eng", tesseract::OEM_LSTM_ONLY) != 0)
        throw Error("reading words needs Tesseract's English data: install the package tesseract-ocr-eng");
    set("tessedit_do_invert", "0");
    TESSERACT(TessBaseAPISetPageSegMode)(engine.get(), tesseract::PSM_RAW_LINE);
    return engine;
}

}  // namespace

std::vector<RecognisedWord> recognise_line(const cv::Mat1b& grey, const LineFrame& line) {
    thread_local const Engine engine = make_engine();
    const float scale = text_rows / line.height;
    cv::Mat1b patch;
    cv::bitwise_not(line.cut(grey, {scale, scale}, {1, 2}), patch);
    // The margins are plain paper, since Tesseract reads a neighbour's edge as punctuation.
    std::vector<uchar> tones(patch.begin(), patch.end());
    const auto paper = tones.begin() + std::ssize(tones) * 3 / 4;
    std::ranges::nth_element(tones, paper);
    cv::copyMakeBorder(patch, patch, margin, margin, margin, margin, cv::BORDER_CONSTANT, *paper);
    const auto share = [&](int x) {
        return std::clamp((x - margin) / (patch.cols - 2.F * margin), 0.F, 1.F);
    };
    const WithoutOpenMp serial;
    TESSERACT(TessBaseAPISetImage)(engine.get(), patch.data, patch.cols, patch.rows, 1, patch.cols);
    std::vector<RecognisedWord> words;
    if (TESSERACT(TessBaseAPIRecognize)(engine.get(), nullptr) != 0) return words;
    const std::unique_ptr<TessResultIterator, decltype(&TessResultIteratorDelete)> result(
        TESSERACT(TessBaseAPIGetIterator)(engine.get()), TESSERACT(TessResultIteratorDelete));
    for (bool more = result != nullptr; more;
         more = TESSERACT(TessResultIteratorNext)(result.get(), tesseract::RIL_WORD) != 0) {
        const std::unique_ptr<char, decltype(&TessDeleteText)> text(
            TESSERACT(TessResultIteratorGetUTF8Text)(result.get(), tesseract::RIL_WORD),
            TESSERACT(TessDeleteText));
        if (!text) continue;
        int left = 0, top = 0, right = 0, bottom = 0;
        TESSERACT(TessPageIteratorBoundingBox)
        (TESSERACT(TessResultIteratorGetPageIterator)(result.get()), tesseract::RIL_WORD, &left, &top, &right,
         &bottom);
        words.push_back({text.get(), share(left), share(right),
                         TESSERACT(TessResultIteratorConfidence)(result.get(), tesseract::RIL_WORD) / 100});
    }
    return words;
}

}  // namespace fovea

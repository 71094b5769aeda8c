#include "fovea/pdf_file.h"

#include <ErrorCodes.h>
#include <GlobalParams.h>
#include <PDFDoc.h>
#include <PDFDocEncoding.h>
#include <SplashOutputDev.h>
#include <fmt/format.h>
#include <splash/SplashBitmap.h>
#include <unicode/unistr.h>

#include "fovea/error.h"
#include "fovea/limits.h"
#include "pdf/page_recorder.h"

namespace fovea::pdf {
namespace {

/// Poppler would read what is left, and the figures after the cut would seem to have been withdrawn.
bool is_cut_short(std::string_view bytes) {
    const std::string_view tail = bytes.substr(bytes.size() - std::min<size_t>(bytes.size(), 1 << 20));
    const size_t end = tail.rfind("startxref");
    return end == std::string_view::npos || tail.find(" obj", end) != std::string_view::npos;
}

}  // namespace

bool is_pdf(std::string_view bytes) {
    return bytes.substr(0, 1024).find("%PDF-") != std::string_view::npos;
}

File::File(std::string_view bytes) : recorder_(std::make_unique<PageRecorder>()) {
    if (!is_pdf(bytes)) throw Error(bytes.empty() ? "the PDF is empty" : "it is not a PDF");
    if (is_cut_short(bytes)) throw Error("the PDF is cut short");
    if (!globalParams) globalParams = std::make_unique<GlobalParams>();
    globalParams->setErrQuiet(true);
    document_ = std::make_unique<PDFDoc>(new MemStream(bytes.data(), 0, bytes.size(), Object(objNull)));
    if (document_->getErrorCode() == errEncrypted) throw Error("the PDF is encrypted, and needs a password");
    if (!document_->isOk() || pages() < 1) throw Error("the PDF is damaged");
    if (pages() > limits::pdf_pages)
        throw Error(
            fmt::format("it has {} pages, over the limit of {} for a PDF", pages(), limits::pdf_pages));
}

File::~File() = default;

int File::pages() const {
    return document_->getNumPages();
}

std::string File::information(const char* key) const {
    const std::unique_ptr<GooString> entry = document_->getDocInfoStringEntry(key);
    const std::string bytes = entry ? entry->toStr() : "";
    if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
    const auto byte = [&](size_t at) { return static_cast<unsigned char>(bytes[at]); };
    icu::UnicodeString text;
    if (bytes.starts_with("\xFE\xFF")) {
        for (size_t at = 2; at + 1 < bytes.size(); at += 2)
            text.append(static_cast<char16_t>(byte(at) << 8 | byte(at + 1)));
    } else {
        for (size_t at = 0; at < bytes.size(); ++at)
            text.append(static_cast<UChar32>(pdfDocEncoding[byte(at)]));
    }
    std::string utf8;
    std::erase(text.toUTF8String(utf8), '\0');
    return utf8;
}

std::string File::metadata() const {
    const std::unique_ptr<GooString> packet = document_->readMetadata();
    return packet ? packet->toStr() : "";
}

Page File::read(int page) {
    if (page < 1 || page > pages()) throw Error(fmt::format("the PDF has no page {}", page));
    if (document_->getPage(page) == nullptr) throw Error(fmt::format("the PDF is damaged at page {}", page));
    const auto shows_annotation = [](Annot*, void*) { return false; };
    document_->displayPage(recorder_.get(), page, 72, 72, 0, false, true, false, nullptr, nullptr,
                           shows_annotation);
    return recorder_->take_page();
}

Raster File::draw(int page, const Box& box, int turns, float pixels_per_point) {
    SplashColor paper = {255, 255, 255};
    SplashOutputDev canvas(splashModeBGR8, 1, false, paper, true, splashThinLineShape);
    canvas.setFontAntialias(true);
    canvas.setVectorAntialias(true);
    canvas.startDoc(document_.get());
    const auto pixels = [&](float points) {
        return static_cast<int>(std::lround(points * pixels_per_point));
    };
    const double dots_per_inch = 72 * pixels_per_point;
    document_->displayPageSlice(&canvas, page, dots_per_inch, dots_per_inch, (4 - turns) % 4 * 90, false,
                                true, false, pixels(box.x0), pixels(box.y0), std::max(1, pixels(box.width())),
                                std::max(1, pixels(box.height())));
    SplashBitmap& bitmap = *canvas.getBitmap();
    if (bitmap.getDataPtr() == nullptr) throw std::bad_alloc();
    return {bitmap.getWidth(),
            bitmap.getHeight(),
            {reinterpret_cast<const char*>(bitmap.getDataPtr()),
             size_t{3} * bitmap.getWidth() * bitmap.getHeight()}};
}

}  // namespace fovea::pdf

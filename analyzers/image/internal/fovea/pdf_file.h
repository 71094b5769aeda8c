#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "fovea/pdf_page.h"

class PDFDoc;

namespace fovea::pdf {

/// By its first bytes.
bool is_pdf(std::string_view bytes);

struct Raster {
    int width = 0, height = 0;
    std::string pixels;  ///< BGR, row after row.
};

/// A PDF, opened by Poppler. A bad file can make that crash or run for ever, so use it within run_isolated().
class File {
  public:
    /// The bytes must outlive it. Throws Error for one that is damaged, needs a password or is over a limit.
    explicit File(std::string_view bytes);
    ~File();

    int pages() const;
    /// "Title", "Subject" and so on, as UTF-8.
    std::string information(const char* key) const;
    /// The XMP packet.
    std::string metadata() const;

    /// Pages count from 1.
    Page read(int page);
    /// `box` is on the page as upright() leaves it after `turns`.
    Raster draw(int page, const Box& box, int turns, float pixels_per_point);

  private:
    std::unique_ptr<PDFDoc> document_;
    std::unique_ptr<class PageRecorder> recorder_;
};

}  // namespace fovea::pdf

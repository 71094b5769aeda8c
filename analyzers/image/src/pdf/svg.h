#pragma once

#include <string>
#include <string_view>

namespace fovea {

/// librsvg and Cairo. They are loaded on first use, since linking them would load 40 libraries at every
/// start.
class SvgConverter {
  public:
    /// Throws Error if they are not installed.
    static const SvgConverter& loaded();

    /// A PDF of one page, whose text is still text. No file or address that the SVG names is opened.
    /// Throws Error. It frees nothing, so use it within run_isolated().
    std::string to_pdf(std::string_view svg) const;

  private:
    SvgConverter();

    template <class Result, class... Arguments>
    Result call(const char* function, Arguments... arguments) const;

    void* library_;
};

}  // namespace fovea

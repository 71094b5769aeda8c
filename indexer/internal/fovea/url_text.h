#pragma once

#include <string>
#include <string_view>

namespace fovea {

/// Percent-encodes all but letters, digits and "-._~". Throws Error for megabytes of text.
std::string url_encoded(std::string_view text);
/// Reads a form's name or value, in which a plus is a space. A stray percent sign stays.
std::string url_decoded(std::string_view text);

}  // namespace fovea

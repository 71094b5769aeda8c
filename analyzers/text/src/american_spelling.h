#pragma once

#include <string>

namespace fovea {

/// Maps the British and American spellings of a lower-case word, and its Latin plural, to one form.
std::string american_spelling(std::string word);

}  // namespace fovea

#include "words/isolated_letters.h"

#include <algorithm>

#include "fovea/plain_text.h"

namespace fovea {

std::vector<IsolatedLetter> isolated_letters(const std::vector<TextLine>& lines) {
    std::vector<IsolatedLetter> letters;
    for (const auto& [frame, words] : lines) {
        std::vector<Glyph> glyphs = words.front().glyphs;
        const bool punctuated = std::erase_if(glyphs, [](const Glyph& glyph) {
                                    return glyph.text().find_first_of("()[].,:'") == 0;
                                }) > 0;
        // One wide C may be read once in each case.
        if (glyphs.size() == 2 && lower_case(glyphs[0].text()) == lower_case(glyphs[1].text()) &&
            glyphs[1].at - glyphs[0].at < 0.55F * frame.height)
            glyphs.pop_back();
        if (frame.is_upright() && glyphs.size() == 1 && is_letter(glyphs[0].text()[0]))
            letters.push_back(
                {words.front().frame.box(), glyphs[0].guesses, frame.light, punctuated, words.size() > 1});
    }
    return letters;
}

}  // namespace fovea

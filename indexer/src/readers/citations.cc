#include "readers/citations.h"

#include <algorithm>
#include <initializer_list>

#include "fovea/plain_text.h"
#include "readers/words.h"

namespace fovea::readers {
namespace {

constexpr int widest_range = 30;
constexpr size_t longest_sentence = 1200, most_mentions = 50;

class Scanner {
  public:
    Scanner(std::string_view text, size_t offset) : offset(offset), text_(text) {}

    /// Moves past the first of `words` that comes next, in any case.
    bool take(std::initializer_list<std::string_view> words) {
        for (const std::string_view word : words) {
            if (lower_case(text_.substr(offset, word.size())) != word) continue;
            offset += word.size();
            return true;
        }
        return false;
    }
    void skip_spaces() {
        while (take({" ", "\u00a0", "\u2009", "\u202f", "\u2005", "\u2002"})) {
        }
    }
    bool take_dash() { return take({"-", "–", "—", "−", "‐", "‑"}); }
    bool take_figure_word() {
        if (!take({"figures", "figuras", "figure", "figura", "figs", "fig"})) return false;
        take({"."});
        skip_spaces();
        return true;
    }
    /// 0 unless a whole number of up to three digits comes next.
    int take_number() {
        const size_t begin = offset;
        int number = 0;
        while (is_digit(peek()) && offset < begin + 3) number = number * 10 + (text_[offset++] - '0');
        return is_digit(peek()) || peek() == '%' || (peek() == '.' && is_digit(peek(1))) ? 0 : number;
    }
    bool take_panel_letter() {
        if (!is_letter(peek()) || is_letter(peek(1)) || is_digit(peek(1))) return false;
        ++offset;
        return true;
    }
    char peek(size_t ahead = 0) const { return offset + ahead < text_.size() ? text_[offset + ahead] : '\0'; }

    size_t offset;

  private:
    std::string_view text_;
};

std::string word_before(std::string_view text, size_t end) {
    text = trimmed(text.substr(0, end));
    text = text.substr(text.size() - std::min<size_t>(text.size(), 16));
    return lower_case(text.substr(text.find_last_of(" ([") + 1));
}

bool names_other_series(std::string_view word) {
    return word.starts_with("suppl") || word.starts_with("supp.") || word == "supporting" || word == "data" ||
           word == "appendix" || word == "online" || word == "si" || word == "their";
}

/// "Additional file 2: Figure 1", "Appendix 1—figure 2", "Supplementary material, Figure 3".
bool follows_other_document(std::string_view text, size_t at) {
    std::string_view before = text.substr(at - std::min<size_t>(at, 40), std::min<size_t>(at, 40));
    before = trimmed(before.substr(before.find_last_of("();") + 1));
    if (before.ends_with('.')) return false;
    const Words words(before);
    std::vector<std::string_view> list = words.list();
    const auto is_serial = [](std::string_view word) { return word.size() == 1 || is_digit(word.back()); };
    const bool is_numbered = !list.empty() && is_serial(list.back());
    if (is_numbered) list.pop_back();
    // "Additional file 2, Figure 1" may be a list of two things.
    if (list.empty() || (is_numbered && before.ends_with(','))) return false;
    const std::string last_two =
        std::string(list.size() > 1 ? list[list.size() - 2] : "") + ' ' + std::string(list.back());
    return Words(list.back()).has("appendix|supplement") ||
           Words(last_two).has(
               "additional file|supplementary file|supplemental file|online resource|supplementary material*|"
               "supplemental material*|supplementary information|supporting information|author response");
}

/// "... in Roe et al.", "... of ref. 12", "... in [12]", "... of the supplementary material".
bool precedes_other_document(std::string_view text, size_t at) {
    Scanner scanner(text, at);
    scanner.skip_spaces();
    if (!scanner.take({"in ", "of ", "from "})) return false;
    scanner.take({"the "});
    if (scanner.take({"suppl", "supporting info", "appendix", "additional file", "online suppl", "ref.",
                      "ref ", "reference ", "our previous", "our earlier", "their ", "that paper",
                      "that study", "original "}) ||
        (scanner.peek() == '[' && is_digit(scanner.peek(1))))
        return true;
    if (!is_upper(scanner.peek()) || is_upper(scanner.peek(1))) return false;
    const Words citation(text.substr(scanner.offset, 60));
    std::vector<std::string_view> words = citation.list();
    words.resize(5);
    const auto is_year = [](std::string_view word) {
        return word.size() >= 4 && (word.starts_with("19") || word.starts_with("20"));
    };
    const auto ends_authors = [&](size_t i) {
        return (words[i] == "et" && words[i + 1] == "al") || is_year(words[i]);
    };
    return ends_authors(1) || words[2] == "et" ||
           (words[1] == "and" && (ends_authors(3) || words[2] == "colleagues"));
}

/// The numbers that follow "Figure": a list of single ones and ranges, each perhaps with panel letters.
void scan_numbers(Scanner& scanner, bool is_plural, std::vector<Citation>& citations) {
    bool is_range = false, had_panel = false;
    size_t dash = 0;
    for (int previous = 0;;) {
        const size_t offset = scanner.offset;
        if (const int number = scanner.take_number(); number > 0) {
            const bool has_panel = scanner.take_panel_letter();
            // In "Fig. 2, 14 patients" the second number counts something else.
            if (previous > 0 && !is_plural && !has_panel && !is_range && scanner.peek() == ' ') return;
            if (is_range && (number <= previous || number - previous > widest_range)) return;
            for (int inner = previous + 1; is_range && inner < number; ++inner)
                citations.push_back({dash, inner, false});
            citations.push_back({offset, number, previous == 0});
            previous = number;
            had_panel = has_panel;
        } else if (!had_panel || !scanner.take_panel_letter()) {
            return;
        }
        scanner.skip_spaces();
        dash = scanner.offset;
        is_range = scanner.take_dash() || scanner.take({"to ", "through "});
        if (!is_range && !scanner.take({", and ", ",", "and ", "&"})) return;
        scanner.skip_spaces();
        if (is_range && scanner.take({"figure suppl", "source ", "video", "animation"}))
            return citations.pop_back();
    }
}

bool is_abbreviation(std::string_view word) {
    constexpr std::string_view known =
        " fig figs al e.g i.e vs cf approx ca no dr st ref refs eq eqs sp spp suppl supp inc ";
    return known.find(std::string(1, ' ').append(word) + ' ') != std::string::npos;
}

}  // namespace

std::vector<Citation> find_citations(std::string_view text) {
    std::vector<Citation> citations;
    for (size_t at = 0; at + 3 < text.size(); ++at) {
        if ((text[at] | 0x20) != 'f' || (text[at + 2] | 0x20) != 'g' || (at > 0 && is_letter(text[at - 1])))
            continue;
        Scanner scanner(text, at);
        const bool is_plural = Scanner(scanner).take({"figs", "figures", "figuras"});
        if (!scanner.take_figure_word() || names_other_series(word_before(text, at)) ||
            follows_other_document(text, at))
            continue;
        const size_t before = citations.size();
        scan_numbers(scanner, is_plural, citations);
        if (precedes_other_document(text, scanner.offset)) citations.resize(before);
    }
    return citations;
}

int figure_number(std::string_view label) {
    Scanner scanner(label, 0);
    scanner.take_figure_word();
    const int number = scanner.take_number();
    return name_key(label.substr(scanner.offset)).empty() ? number : 0;
}

Sentences::Sentences(std::string_view text) : text_(text), starts_{0} {
    constexpr size_t longest_aside = 300;
    size_t aside_end = 0;
    for (size_t at = 0; at + 2 < text.size(); ++at) {
        const char c = text[at];
        if (c == '(') {
            const size_t length = text.substr(at, longest_aside).find(')');
            if (length != std::string::npos) aside_end = std::max(aside_end, at + length);
        }
        if ((c != '.' && c != '?' && c != '!') || at < aside_end) continue;
        if (text[at + 1] != ' ' && (at == 0 || is_digit(text[at - 1]) || !is_digit(text[at + 1]))) continue;
        // Reference numbers may stand between the stop and the next sentence, and belong to neither.
        const size_t next = std::min(text.find_first_not_of(" 0123456789,-[]–", at + 1), text.size());
        const bool is_last = next == text.size();
        if (!is_last && (!is_upper(text[next]) || text[next - 1] != ' ')) continue;
        if (is_abbreviation(word_before(text, at))) continue;
        ends_.push_back(at + 1);
        if (!is_last) starts_.push_back(next);
    }
    ends_.push_back(text.size());
}

std::string_view Sentences::at(size_t offset) const {
    offset = std::min(offset, text_.size());
    const auto after = std::ranges::upper_bound(starts_, offset);
    size_t begin = *(after - 1), end = std::max(ends_[after - starts_.begin() - 1], begin);
    // A citation among those numbers is of the sentence before them.
    offset = std::min(offset, end);
    if (end - begin > longest_sentence) {
        constexpr size_t reach = longest_sentence / 2;
        if (offset - begin > reach)
            begin = offset - reach + std::min(text_.substr(offset - reach, reach).find(' '), reach);
        if (end - offset > reach) end = offset + (text_.substr(offset, reach).rfind(' ') + 1);
    }
    return trimmed(text_.substr(begin, end - begin));
}

void add_mention(std::vector<std::string>& mentions, std::string_view sentence) {
    if (!sentence.empty() && mentions.size() < most_mentions &&
        std::ranges::find(mentions, sentence) == mentions.end())
        mentions.emplace_back(sentence);
}

}  // namespace fovea::readers

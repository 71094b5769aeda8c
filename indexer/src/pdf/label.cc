#include "pdf/label.h"

#include <algorithm>
#include <initializer_list>

#include "fovea/plain_text.h"

namespace fovea::pdf {
namespace {

class LabelReader {
  public:
    explicit LabelReader(std::string_view text) : text_(text) {}

    std::optional<Label> read() {
        std::string series;
        if (take({"supplementary", "supplemental", "supporting", "suppl."})) series = "S";
        if (take({"extendeddata"})) series = "ED";
        if (take({"appendix"})) {
            series = "A" + take_digits() + "-";
            take_dash();
        }
        // PLOS writes "S1 Fig."
        std::string number;
        if (peek() == 'S' && is_digit(peek(1)) && take({"s"})) number = "S" + take_digits();
        const std::string kind = take_kind();
        if (kind.empty()) return {};
        const bool is_plural =
            kind == "figure" && (peek() == 's' || (peek() == 'S' && !is_digit(peek(1)))) && take({"s"});
        size_t end = at_;
        const bool has_stop = take({"."});
        if (number.empty()) {
            number = take_number();
            if (!number.empty()) end = at_;
        }
        if (number.empty() && (is_letter(char_at(end)) || is_plural || (kind != "figure" && kind != "table")))
            return {};
        const int first = series.empty() && kind == "figure" && is_number(number) ? std::stoi(number) : 0;
        int last = first;
        // "Figures 2-4" share a plate, and "Figure 2-4" is in a second chapter.
        if (LabelReader ahead = *this; first > 0 && (is_plural || peek() != ' ') &&
                                       (ahead.take_dash() || (is_plural && ahead.take({",", "&", "and"})))) {
            if (const std::string second = ahead.take_digits();
                !second.empty() && second.size() < 4 && !is_letter(ahead.peek())) {
                *this = ahead;
                number += '-' + second;
                last = is_plural ? std::stoi(second) : 0;
                end = at_;
            }
        }
        if (LabelReader ahead = *this; ahead.take_dash() && ahead.take({"figuresupplement"})) {
            *this = ahead;
            number += "-supplement" + take_digits();
            end = at_;
        }
        Label label{std::string(text_.substr(0, end)),
                    kind + (number.starts_with(series) ? "" : series) + number};
        label.first = first;
        label.last = last;
        label.is_table = kind == "table";
        label.is_supplementary =
            series == "S" || number.starts_with('S') || number.find("supplement") != std::string::npos;
        label.has_mark =
            take({".", ":", "|", "│", "．", "：", "•", "▪", "▶", "►"}) || (end < at_ && has_stop);
        label.has_mark = take_dash() || take({"|"}) || label.has_mark;
        if (number.empty() && !label.has_mark && !label.is_table) return {};
        skip_spaces();
        label.length = at_;
        // Spaced-out capitals.
        if (char_at(1) == ' ' && series.empty()) {
            std::erase(label.text, ' ');
            label.text.insert(label.text.size() - std::min(number.size(), label.text.size()), " ");
        }
        return label;
    }

  private:
    char char_at(size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
    char peek(size_t ahead = 0) const { return char_at(at_ + ahead); }
    void skip_spaces() {
        while (peek() == ' ') ++at_;
    }

    /// Moves past the first of `words` that comes next, whatever its case and its spaces.
    bool take(std::initializer_list<std::string_view> words) {
        for (const std::string_view word : words) {
            size_t at = at_;
            const bool matches = std::ranges::all_of(word, [&](char wanted) {
                while (char_at(at) == ' ') ++at;
                const char c = char_at(at++);
                return (is_upper(c) ? c - 'A' + 'a' : c) == wanted;
            });
            if (!matches) continue;
            at_ = at;
            return true;
        }
        return false;
    }
    bool take_dash() { return take({"-", "–", "—", "−", "‐"}); }

    std::string take_kind() {
        if (take({"figure", "figura", "figuur", "figur", "fig", "abbildung", "abb", "rycina", "ryc", "Şekil",
                  "gambar", "Рисунок", "Рис", "图", "図", "그림"}))
            return "figure";
        if (take({"scheme", "esquema"})) return "scheme";
        if (take({"plate"})) return "plate";
        if (take({"chart", "graph", "gráfico", "grÁfico"})) return "chart";
        if (take({"photograph", "photo", "picture", "image"})) return "image";
        return take({"tableau", "tabelle", "table", "tabela", "tabla", "tab", "quadro", "cuadro", "Таблица",
                     "表"})
                   ? "table"
                   : "";
    }

    std::string take_digits() {
        skip_spaces();
        const size_t begin = at_;
        while (is_digit(peek())) ++at_;
        return std::string(text_.substr(begin, at_ - begin));
    }

    /// "2", "2.3", "S2", "A.2", "2b" or "IV".
    std::string take_number() {
        const size_t before = at_;
        skip_spaces();
        const size_t begin = at_;
        for (int i = 0; i < 2 && is_upper(peek()); ++i) ++at_;
        if (at_ > begin && peek() == '.') ++at_;
        if (!is_digit(peek())) {
            at_ = std::min(text_.find_first_not_of("IVX", begin), text_.size());
            if (at_ == begin || is_letter(peek())) at_ = before;
            return at_ == before ? "" : std::string(text_.substr(begin, at_ - begin));
        }
        const size_t digits = take_digits().size();
        // "F I G U R E 1 0".
        if (digits == 1 && text_.size() > 1 && text_[1] == ' ' && peek() == ' ' && is_digit(peek(1)) &&
            char_at(at_ + 2) == ' ')
            take_digits();
        while (peek() == '.' && is_digit(peek(1)) && (!is_digit(peek(2)) || !is_digit(peek(3)))) {
            const size_t stop = at_++;
            take_digits();
            // "Figure 2.3D view".
            if (is_letter(peek())) at_ = stop;
            if (at_ == stop) break;
        }
        if (is_letter(peek()) && !is_letter(peek(1)) && !is_digit(peek(1))) ++at_;
        if (digits > 3) at_ = before;
        std::string number(text_.substr(begin, std::max(at_, begin) - begin));
        std::erase(number, ' ');
        return number;
    }

    std::string_view text_;
    size_t at_ = 0;
};

}  // namespace

std::optional<Label> read_label(std::string_view text) {
    return LabelReader(text).read();
}

}  // namespace fovea::pdf

#include "words/article_words.h"

#include <algorithm>
#include <span>

#include "fovea/tokens.h"

namespace fovea {

std::string article_text(const Figure& figure) {
    std::string text = figure.caption + '\n' + figure.title + '\n' + figure.abstract;
    for (const std::string& mention : figure.mentions) text.append(1, '\n').append(mention);
    return text;
}

ArticleWords::ArticleWords(const Figure& figure) {
    for (Token& token : tokenize(article_text(figure))) {
        places_[token.singular].push_back(tokens_.size());
        tokens_.push_back(std::move(token.singular));
    }
}

bool ArticleWords::has(std::string_view word) const {
    const std::vector<Token> parts = tokenize(word);
    const auto first = parts.empty() ? places_.end() : places_.find(parts[0].singular);
    return first != places_.end() && std::ranges::any_of(first->second, [&](size_t place) {
               return place + parts.size() <= tokens_.size() &&
                      std::ranges::equal(parts, std::span(tokens_).subspan(place, parts.size()), {},
                                         &Token::singular);
           });
}

}  // namespace fovea

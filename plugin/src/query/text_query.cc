#include "fovea/text_query.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "fovea/error.h"
#include "fovea/limits.h"
#include "query/citations.h"
#include "query/facets.h"
#include "query/query_syntax.h"
#include "query/query_words.h"
#include "query/terms.h"

namespace fovea {
namespace {

using Xapian::Query;

// Empty unless the field is a filter.
std::string filter_name(std::string_view field) {
    const Facet* facet = facet_named(field);
    return facet == nullptr ? "" : std::string(facet->name);
}

bool is_field(std::string_view name) {
    return field_named(name) != nullptr || facet_named(name) != nullptr;
}

// Snowball 2 and 3 stem some words differently, which would then silently match nothing.
void require_same_tokens(const Vocabulary& lexicon) {
    if (lexicon.size() == 0 || lexicon.origin().ends_with(token_model_id())) return;
    throw Error(
        "the index's words were split or stemmed by other rules than this build's: run 'fovea refresh' on "
        "it");
}

// Query::MatchAll is one object, whose reference count threads must not share.
Query everything() {
    return 0.0 * Query(std::string());
}

// Absent where nothing was asked, as opposed to Query(), which matches nothing.
using Clause = std::optional<Query>;

void combine(Clause& total, Query::op op, const Clause& next) {
    if (next) total = total ? Query(op, *total, *next) : *next;
}

class Compiler {
  public:
    Compiler(const SearchRequest& request, const Xapian::Database& database, const Vocabularies& vocabularies,
             const Schema& schema)
        : request_(request),
          database_(database),
          schema_(schema),
          lexicon_(vocabularies.lexicon),
          words_(database, vocabularies, schema, request.text_weights, result_) {}

    Query conditions() && {
        skips_bare_words_ = true;
        return std::move(*this).compile().query;
    }

    TextQuery compile() && {
        const SyntaxRules rules{is_field,
                                [&](std::string_view rest) { return citation_at(rest, database_, schema_); }};
        Clause query = compile(parse_syntax(request_.text, rules), {}, false);
        if (!query && !skips_bare_words_ && request_.text.find_first_not_of(" \t\r\n") != std::string::npos) {
            query = Query();
            result_.is_ranked = true;
        }
        suggest();
        for (const std::string& text : request_.required_words) {
            combine(query, Query::OP_AND, compile({SyntaxNode::words, {}, {}, text}, {}, true));
        }
        for (const auto& [name, values] : request_.filters) {
            Clause any;
            for (const std::string& value : values) combine(any, Query::OP_OR, filter(name, value));
            combine(query, Query::OP_AND, any);
        }
        result_.is_filtered = query.has_value();
        result_.query = query.value_or(everything());
        hide_unasked();
        merge_repeats(words_.plan.scored, request_.text_weights);
        result_.everything_asked = words_.plan.everything_asked();
        result_.plan = std::make_shared<QueryPlan>(std::move(words_.plan));
        return std::move(result_);
    }

  private:
    // Under an operator, a sign or a field, words are all needed. Bare words are ranked, and any will do.
    Clause compile(const SyntaxNode& node, Scope scope, bool strict, std::string filter = {}) {
        scope.excluded = scope.excluded != (node.sign == SyntaxNode::excluded);
        if (const TextField* field = field_named(node.field)) {
            scope.field = field;
        } else if (!node.field.empty()) {
            filter = filter_name(node.field);
        }
        strict = strict || node.sign != SyntaxNode::plain || !node.field.empty();

        if (node.kind == SyntaxNode::sequence) return compile_sequence(node, scope, strict, filter);
        if (node.kind == SyntaxNode::all || node.kind == SyntaxNode::any) {
            Clause total;
            for (const SyntaxNode& child : node.children) {
                combine(total, node.kind == SyntaxNode::all ? Query::OP_AND : Query::OP_OR,
                        compile(child, scope, true, filter));
            }
            return total;
        }
        if (!filter.empty()) {
            result_.understood.push_back({std::string(node.text), "filter", {filter}, false, scope.excluded});
            return this->filter(filter, node.cited.value_or(std::string(node.text)));
        }
        if (skips_bare_words_ && !strict && node.kind == SyntaxNode::words) return {};
        if (tokenize(node.text).empty()) return {};
        require_same_tokens(lexicon_);
        result_.is_ranked = result_.is_ranked || !scope.excluded;
        if (node.kind == SyntaxNode::phrase) return words_.phrase(node.text, scope);
        return strict ? words_.all_of(node.text, scope) : words_.any_of(node.text);
    }

    Clause compile_sequence(const SyntaxNode& node, const Scope& scope, bool strict,
                            const std::string& filter) {
        Clause needed;
        Clause wanted;
        Clause unwanted;
        std::map<std::string, Clause> filters;
        for (const SyntaxNode& child : node.children) {
            const Clause clause = compile(child, scope, strict, filter);
            if (child.sign == SyntaxNode::excluded) {
                combine(unwanted, Query::OP_OR, clause);
            } else if (facet_named(child.field) != nullptr) {
                // Pasted citations are alternatives, whatever their kinds.
                combine(filters[child.cited ? "article" : filter_name(child.field)], Query::OP_OR, clause);
            } else if (child.kind == SyntaxNode::words && child.sign == SyntaxNode::plain &&
                       child.field.empty() && !strict) {
                combine(wanted, Query::OP_OR, clause);
            } else {
                combine(needed, Query::OP_AND, clause);
            }
        }
        // A field or a bracket narrows the bare words. A phrase or a plus leaves them to rank.
        const bool words_are_optional = std::ranges::any_of(node.children, [](const SyntaxNode& child) {
            return child.field.empty() &&
                   (child.sign == SyntaxNode::required ||
                    (child.sign == SyntaxNode::plain && child.kind == SyntaxNode::phrase));
        });
        combine(needed, words_are_optional ? Query::OP_AND_MAYBE : Query::OP_AND, wanted);
        for (const auto& [name, values] : filters) combine(needed, Query::OP_AND, values);
        return unwanted ? Query(Query::OP_AND_NOT, needed.value_or(everything()), *unwanted) : needed;
    }

    Query filter(const std::string& name, const std::string& value) {
        named_filters_.insert(facet_named(name));
        return filter_query(database_, schema_, name, value, result_.notes);
    }

    void hide_unasked() {
        for (const Facet& facet : facet_table()) {
            if (facet.hides.empty() || named_filters_.contains(&facet)) continue;
            const std::string term = facet_term(schema_, facet.name, facet.hides);
            if (!database_.term_exists(term)) continue;
            result_.query = Query(Query::OP_AND_NOT, result_.query, Query(term));
            result_.hidden_terms.push_back(term);
        }
    }

    void suggest() {
        if (words_.respellings.empty()) return;
        result_.suggestion = request_.text;
        result_.suggestion_is_sure = std::ranges::all_of(words_.respellings, &Respelling::is_sure);
        for (auto change = words_.respellings.rbegin(); change != words_.respellings.rend(); ++change) {
            result_.suggestion.replace(change->typed.data() - request_.text.data(), change->typed.size(),
                                       change->likelier);
        }
    }

    const SearchRequest& request_;
    const Xapian::Database& database_;
    const Schema& schema_;
    const Vocabulary& lexicon_;
    TextQuery result_;
    QueryWords words_;
    std::set<const Facet*> named_filters_;
    bool skips_bare_words_ = false;
};

size_t characters(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

TextQuery parse_query(const SearchRequest& request, const Xapian::Database& database,
                      const Vocabularies& vocabularies, const Schema& schema) {
    size_t length = characters(request.text);
    for (const std::string& word : request.required_words) length += characters(word);
    if (length > limits::query_characters) {
        throw RequestError(fmt::format("the query has {} characters, over the limit of {}", length,
                                       limits::query_characters));
    }
    return Compiler(request, database, vocabularies, schema).compile();
}

Query parse_conditions(const SearchRequest& request, const Xapian::Database& database,
                       const Vocabularies& vocabularies, const Schema& schema) {
    return Compiler(request, database, vocabularies, schema).conditions();
}

Xapian::BM25Weight text_weighting(const TextWeights& weights) {
    return {weights.k1, 0, 1, weights.b, 0.5};
}

}  // namespace fovea

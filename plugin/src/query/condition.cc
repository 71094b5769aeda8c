#include "query/condition.h"

#include <algorithm>

#include "storage/text_profile.h"

namespace fovea {

Condition Condition::any_term(const std::vector<std::string>& terms) {
    Condition condition;
    for (const std::string& term : terms) condition.children.push_back({one_term, term});
    return condition;
}

void Condition::add(Condition child) {
    if (child.kind == all && child.children.size() == 1) return add(std::move(child.children[0]));
    if (kind != any || child.kind != any) return children.push_back(std::move(child));
    for (Condition& member : child.children) add(std::move(member));
}

Xapian::Query Condition::query() const {
    using Xapian::Query;
    if (kind == one_term) return 0.0 * Query(term);
    std::vector<Query> queries(children.size());
    std::ranges::transform(children, queries.begin(), &Condition::query);
    return {kind == any   ? Query::OP_OR
            : kind == all ? Query::OP_AND
                          : Query::OP_AND_NOT,
            queries.begin(), queries.end()};
}

bool Condition::holds(const TextProfile& profile) const {
    const auto child_holds = [&](const Condition& child) { return child.holds(profile); };
    if (kind == one_term) return profile.has(term_key(term));
    if (kind == any) return std::ranges::any_of(children, child_holds);
    if (kind == all) return !children.empty() && std::ranges::all_of(children, child_holds);
    return child_holds(children[0]) && !child_holds(children[1]);
}

}  // namespace fovea

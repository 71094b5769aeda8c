#include "page/shortfalls.h"

#include <algorithm>

#include "query/query_plan.h"
#include "retrieve/matches.h"
#include "storage/text_profile.h"

namespace fovea {
namespace {

void add_once(std::vector<std::string>& list, const std::string& item) {
    if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

}  // namespace

void add_shortfalls(Search& search, std::span<const Candidate> page, SearchResult& result) {
    const std::vector<Need>& needs = search.text.plan->needs;
    if (needs.empty()) return;
    const std::vector<std::string_view> values = read_values(search, profile_slot(search.index.schema), page);
    const std::vector<TextProfile> profiles(values.begin(), values.end());
    for (const Need& need : needs) {
        bool is_met = false;
        for (size_t i = 0; i < profiles.size(); ++i) {
            if (need.condition.holds(profiles[i]))
                is_met = true;
            else if (need.is_optional)
                add_once(result.hits[i].lacks, need.typed);
        }
        if (!is_met && boolean_enquire(search.database, need.condition.query()).get_mset(0, 1).empty())
            add_once(result.unmatched, need.typed);
    }
}

}  // namespace fovea

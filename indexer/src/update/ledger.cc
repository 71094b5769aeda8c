#include "update/ledger.h"

namespace fovea {

void Ledger::count(const std::string& id, Outcome outcome) {
    outcomes_[id] = outcome;
    ++(outcome == Outcome::added      ? report.added
       : outcome == Outcome::replaced ? report.replaced
                                      : report.unchanged);
    report.indexed = report.added + report.replaced;
    report_progress(options, report);
}

void Ledger::count_amended(const std::string& id) {
    if (!amended_.insert(id).second) return;
    const auto found = outcomes_.find(id);
    if (const std::optional<Outcome> before = found == outcomes_.end() ? std::nullopt : found->second) {
        if (before != Outcome::unchanged) return;
        --report.unchanged;
    }
    ++report.replaced;
    ++report.indexed;
    report_progress(options, report);
}

void Ledger::put(PreparedFigure figure) {
    if (options.is_dry_run) return;
    writer.put(std::move(figure));
    writer.commit_if_due();
}

void Ledger::remove(const std::string& id, bool is_replaced) {
    if (!removed_.insert(id).second) return;
    if (!options.is_dry_run) {
        writer.remove(id);
        writer.commit_if_due();
    }
    if (is_replaced) return;
    ++report.removed;
    if (options.on_removal) options.on_removal(id);
    report_progress(options, report);
}

void Ledger::refuse(const std::string& origin, const std::string& cause) {
    ++report.refused;
    if (options.on_refusal) options.on_refusal(origin, cause);
    report_progress(options, report);
}

void Ledger::pass_over(const std::string& kind) {
    ++report.passed_over[kind];
    report_progress(options, report);
}

}  // namespace fovea

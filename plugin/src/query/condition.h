#pragma once

#include <xapian.h>

#include <string>
#include <vector>

namespace fovea {

class TextProfile;

/// Terms that a figure must have. It can be searched for, and also tested on one figure's profile.
struct Condition {
    enum Kind { one_term, any, all, first_but_not_second } kind = any;
    std::string term;
    std::vector<Condition> children;

    static Condition any_term(const std::vector<std::string>& terms);

    /// An `any` takes in the members of another.
    void add(Condition child);
    /// Has no weight. An `any` or `all` without children matches nothing.
    Xapian::Query query() const;
    bool holds(const TextProfile& profile) const;
};

}  // namespace fovea

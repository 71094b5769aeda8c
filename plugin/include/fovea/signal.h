#pragma once

#include <xapian.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "fovea/geometry.h"

namespace fovea {

struct SignalMatch {
    float part = 0;                    ///< From 0 to 1.
    std::optional<Box> region, panel;  ///< What matched.
    bool region_is_pointed = false;    ///< Its author points at it; otherwise Fovea guessed it.
};

/// Scores a figure from one of its document values. The cascade, SignalPostingSource and SignalMatchDecider
/// take any signal, yours too.
class Signal {
  public:
    virtual ~Signal() = default;

    virtual Xapian::valueno slot() const = 0;
    /// `value` has had its checksum verified and removed, and is empty if the figure has none. Returns
    /// nothing if there is nothing to compare. Must be thread-safe.
    virtual std::optional<SignalMatch> match(std::string_view value) const = 0;
    /// The part that counts for a figure with nothing to compare. The default is that of a cosine of 0.
    virtual float default_part() const { return 0.5F; }

    /// Pseudo-relevance feedback: before it matches, the cascade passes the values of this many leading hits
    /// to follow(), the best first.
    virtual size_t leaders_wanted() const { return 0; }
    virtual void follow(std::span<const std::string_view> /*leaders*/) {}
    /// The cascade calls this once with the parts of all candidates, for a signal whose scale depends on
    /// them. Later matches must be on the new scale.
    virtual void rescale(std::span<std::optional<float>> /*parts*/) {}

    /// As in Xapian::PostingSource, these let a query be sent elsewhere. By default it cannot be.
    virtual std::string name() const { return {}; }
    virtual std::string serialise() const {
        throw Xapian::UnimplementedError("this signal cannot be serialised");
    }
    virtual std::shared_ptr<const Signal> unserialise(std::string_view /*bytes*/) const {
        throw Xapian::UnimplementedError("this signal cannot be unserialised");
    }
};

struct WeightedSignal {
    std::string_view name;  ///< As in FOVEA_SIGNALS.
    double weight = 0;
    std::shared_ptr<const Signal> signal;
};

}  // namespace fovea

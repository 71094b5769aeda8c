#pragma once

#include <stdexcept>

namespace fovea {

/// Every failure that Fovea itself reports. what() names the bad value and is fit to show to a user.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A fault in a query, as opposed to one in the index or the machine.
struct RequestError : Error {
    using Error::Error;
};

/// Stored bytes that cannot be what Fovea wrote.
struct CorruptError : Error {
    using Error::Error;
};

}  // namespace fovea

#include "storage/date_keys.h"

#include <algorithm>

#include "fovea/plain_text.h"

namespace fovea {
namespace {

constexpr size_t date_digits = 8;

}  // namespace

// A key is YYYYMMDD, with zeros for what is unknown, and the id. For the newest first, each digit d is 9 - d.
void add_date_keys(Xapian::Document& document, const Figure& figure, const Schema& schema) {
    std::string digits;
    std::ranges::copy_if(figure.date, std::back_inserter(digits), is_digit);
    digits.resize(date_digits, digits.empty() ? '~' : '0');
    document.add_value(order_slot(Order::oldest, schema), digits + figure.id);
    for (char& digit : digits) digit = is_digit(digit) ? static_cast<char>('0' + '9' - digit) : digit;
    document.add_value(order_slot(Order::newest, schema), digits + figure.id);
}

Xapian::valueno order_slot(Order order, const Schema& schema) {
    return order == Order::relevance ? schema.id_slot
                                     : schema.vector_slot(order == Order::newest ? "/newest" : "/oldest");
}

std::string id_in_key(Order order, std::string_view key) {
    return std::string(order == Order::relevance ? key : key.substr(std::min(date_digits, key.size())));
}

}  // namespace fovea

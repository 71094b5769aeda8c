#pragma once

#include "fovea/figure.h"
#include "fovea/schema.h"
#include "fovea/search_request.h"

/// Values that sort figures by date and then by id. Each order has its own, since figures without a date come
/// last in both, and a remote shard can sort only by a stored value.
namespace fovea {

void add_date_keys(Xapian::Document& document, const Figure& figure, const Schema& schema);

/// The slot to sort by. For Order::relevance it is the id's.
Xapian::valueno order_slot(Order order, const Schema& schema);

std::string id_in_key(Order order, std::string_view key);

}  // namespace fovea

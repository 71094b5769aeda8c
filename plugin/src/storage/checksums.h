#pragma once

#include <string_view>

namespace fovea::index_format {

/// `checksums` is the unsealed value of checksums_slot. Both throw CorruptError.
void check_id(std::string_view id, std::string_view checksums);
void check_record(std::string_view record, std::string_view checksums);

}  // namespace fovea::index_format

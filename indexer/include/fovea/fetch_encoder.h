#pragma once

#include <functional>

#include "fovea/encoder_name.h"

namespace fovea {

/// Finds the encoder FOLDER[:VARIANT] or OWNER/NAME[@REVISION][:VARIANT], and tries it. The files of a
/// Hugging Face name are downloaded unless its cache has them, and `on_download`, if given, is told of each.
/// Throws Error.
EncoderName fetch_encoder(const std::string& model,
                          const std::function<void(const std::string& url)>& on_download = {});

}  // namespace fovea

#include "update/choose_encoder.h"

#include <fmt/format.h>

#include "fovea/encoder.h"
#include "fovea/error.h"
#include "fovea/fetch_encoder.h"
#include "fovea/model_files.h"

namespace fovea {

EncoderName choose_encoder(const EncoderName& stored, const IndexOptions& options) {
    if (options.encoder == "none" || (options.encoder.empty() && stored.empty())) return {};
    const ModelSource kept = ModelSource::stored(stored.source);
    if (!options.encoder.empty()) {
        // A command that is run every night must not follow the model's changes.
        ModelSource asked = ModelSource::typed(options.encoder);
        if (asked.revision.empty() && asked.place == kept.place) asked.revision = kept.revision;
        return fetch_encoder(asked.text(), options.on_download);
    }
    try {
        EncoderName name = name_of(kept);
        Encoder::load(name);
        return name;
    } catch (const Error& error) {
        throw Error(
            fmt::format("{}. To drop the index's encoder instead, give --encoder none", error.what()));
    }
}

}  // namespace fovea

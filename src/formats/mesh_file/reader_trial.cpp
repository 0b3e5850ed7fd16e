#include "formats/mesh_file/reader_trial.hpp"

#include "platform/trial/trial.hpp"

namespace splinecast {

bool passes_trial(const std::string& kind, std::string_view bytes, const MeshReading& reading) {
    const Verdict verdict = run_trial(reader_trial_executable(), kind, bytes);
    if (verdict == Verdict::not_started) {
        reading.note("no process could be started to check it, so it is read unchecked");
    }
    return verdict != Verdict::failed;
}

}  // namespace splinecast

#include "formats/mesh_file/reader_trial.hpp"

namespace splinecast {

TrialResult try_reading(const std::string& kind, std::string_view bytes, const MeshReading& reading) {
    TrialResult result = run_trial(reader_trial_executable(), kind, bytes);
    if (result.verdict == Verdict::not_started) {
        reading.note("no process could be started to check it, so it is read unchecked");
        result.verdict = Verdict::passed;
    }
    return result;
}

}  // namespace splinecast

#include "formats/lists/motion_writer.hpp"

#include "formats/common/ordered_text.hpp"
#include "formats/common/text_output.hpp"

namespace splinecast {

void write_motion(const Motion& motion, const Output& output, Sink& sink) {
    OutputStream& file = sink.open(output.file);
    file.append("time,x,y,z,qx,qy,qz,qw");
    file.append(motion.feels.empty() ? "\n" : ",speed,g_up,g_left\n");
    write_rows(file, {motion.moments.size(), [&](std::size_t row, std::string& text) {
                          const auto& [time, p, q] = motion.moments[row];
                          append_numbers(text, {time, p.x, p.y, p.z, q.x, q.y, q.z, q.w});
                          if (!motion.feels.empty()) {
                              const auto& [speed, up, left] = motion.feels[row];
                              append_numbers(text += ',', {speed, up, left});
                          }
                          text += '\n';
                      }});
}

}  // namespace splinecast

#include "client/cli/program.hpp"

#include "client/cli/commands.hpp"

namespace chartd::cli {

Command program(Context& context) {
  return {
      .name = "chartctl",
      .summary = {"Checks Phigros fan charts, and controls a chartd.",
                  "检查 Phigros 自制谱，并控制 chartd。"},
      .details =
          {"Exit status: 0 for success, 1 if a chart has errors, 2 if the command could not run.",
           "退出码：0 表示成功，1 表示谱面有错误，2 表示命令无法执行。"},
      .arguments =
          {{.flags = {"--format"},
            .value = "FORMAT",
            .help = {"How to print results; sarif and html are for check.",
                     "结果的输出格式；sarif 和 html 只用于 check。"},
            .target = &context.format,
            .choices = {"text", "json", "sarif", "html"}},
           {.flags = {"--lang"},
            .value = "LANG",
            .help = {"The language, en or zh; by default the system's.",
                     "语言，en 或 zh；默认跟随系统。"},
            .target = &context.language_tag},
           {.flags = {"--server"},
            .value = "URL",
            .help = {"The server; by default CHARTD_SERVER, or the chartd on this machine.",
                     "服务器地址；默认取环境变量 CHARTD_SERVER，否则为本机的 chartd。"},
            .target = &context.server_url},
           {.flags = {"--token"},
            .value = "TOKEN",
            .help = {"The host's token; by default CHARTD_TOKEN, or that of the chartd on this "
                     "machine.",
                     "主机的令牌；默认取环境变量 CHARTD_TOKEN，否则用本机 chartd 的令牌。"},
            .target = &context.token},
           {.flags = {"--room"},
            .value = "ROOM",
            .help = {"The room; by default main.", "房间；默认为 main。"},
            .target = &context.room}},
      .subcommands = {
          check_command(), explain_command(), fix_command(),   floor_command(),  demo_command(),
          push_command(),  pull_command(),    list_command(),  remove_command(), use_command(),
          pin_command(),   pack_command(),    watch_command(), diff_command(),   playtest_command(),
          room_command(),  clock_command(),   bots_command(),  doctor_command(),
      }};
}

}  // namespace chartd::cli

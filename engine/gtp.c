/* cordon gtp, nboard and ugi: the engine under a host. */
#include "engine/options.h"
#include "protocol/serve.h"

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    const char *ignored;
    const Option options[] = {
        {"verbose", NULL, "Show the dialogue and the thinking on stderr",
         .flag = &session->verbose},
        {"model", "FILE", "Ignored; the Dots GUI passes it", .text = &ignored},
        {"config", "FILE", "Ignored; the Dots GUI passes it", .text = &ignored},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    Protocol protocol = job == &nboard_job ? PROTOCOL_NBOARD
                        : job == &ugi_job  ? PROTOCOL_UGI
                                           : PROTOCOL_GTP;
    return serve(session, protocol, stdin, stdout, &error) ? EXIT_DONE : job_failed(&error);
}

const Job gtp_job = {"gtp", "", "Speak GTP version 2 on stdin and stdout.", 0, 0, "*", .run = run};
const Job nboard_job = {"nboard", "",        "Speak the NBoard protocol, version 2.", 0, 0,
                        "*",      .run = run};
const Job ugi_job = {"ugi", "", "Speak the Universal Game Interface.", 0, 0, "*", .run = run};

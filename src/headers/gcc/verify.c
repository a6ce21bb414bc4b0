#include "headers/gcc/verify.h"

#include "base/error.h"
#include "headers/gcc/compile.h"
#include "headers/gcc/pahole.h"
#include "model/class.h"
#include "model/pad_unions.h"

#include <inttypes.h>

/* One figure: the size of a struct made for it, or a bit-field's place in such a struct. */
typedef struct {
    const char *subject, *what;
    Place place;
    uint64_t ours, theirs;
    uint64_t extra_bytes; /* the struct is this much larger, so that it is never empty */
    const char *key;      /* in pahole_figures */
} Claim;

typedef struct {
    Arena *arena;
    GPtrArray *claims;
    GString *probes;
    GHashTable *objects; /* Type -> an expression of that type */
} Brief;

static void add_claim(Brief *brief, Claim claim, const char *format, ...) G_GNUC_PRINTF(3, 4);

static void add_claim(Brief *brief, Claim claim, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(brief->probes, "struct abicheck_%u { ", brief->claims->len);
    g_string_append_vprintf(brief->probes, format, arguments);
    g_string_append_printf(brief->probes, "; } *abicheck_%u " PROBE_OBJECT ";\n",
                           brief->claims->len);
    va_end(arguments);
    claim.key = arena_printf(brief->arena, "abicheck_%u", brief->claims->len);
    g_ptr_array_add(brief->claims, arena_copy(brief->arena, &claim, sizeof claim));
}

static void claim_bitfield(Brief *brief, const Claim *whole, const Member *member)
{
    const char *figures[] = {"offset", "width"};
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        Claim claim = {
            whole->subject,
            arena_printf(brief->arena, "the %s of %s in bits", figures[i], member->name),
            whole->place, .ours = i == 0 ? member->offset_bits : member->bitfield_width,
            .key = arena_printf(brief->arena, "%s %s %s", whole->key, member->name, figures[i])};
        g_ptr_array_add(brief->claims, arena_copy(brief->arena, &claim, sizeof claim));
    }
}

static void claim_type(Brief *brief, const Type *type, const char *name)
{
    const char *object = g_hash_table_lookup(brief->objects, type);
    if (!object || type_size(type) == 0)
        return;
    /* An abstract class cannot be a member, and pahole does not follow the bases of any. */
    const Class *class = type_element(type)->class_;
    bool is_plain = !class || class->is_pod;
    add_claim(brief, (Claim){name, "the size", type->place, .ours = type_size(type)},
              is_plain ? "__typeof__(%s) it" : "char it[sizeof(__typeof__(%s))]", object);
    const Claim *whole = brief->claims->pdata[brief->claims->len - 1];
    /* The typedef that names a type with no tag may align it further, and has its own claim. */
    if (type->name || !type->alias)
        add_claim(brief, (Claim){name, "the alignment", type->place, .ours = type_align(type)},
                  "char it[_Alignof(__typeof__(%s))]", object);
    if (is_compilers_own(type) || class_is_standard(type))
        return;
    g_autoptr(GArray) members = type_flat_members(type);
    for (guint i = 0; i < members->len; i++) {
        const Member *member = &g_array_index(members, Member, i);
        if (!member->name || member->fills_its_type || member->role != MEMBER_DATA ||
            (member->bitfield_width && !is_plain))
            continue;
        if (member->bitfield_width) {
            claim_bitfield(brief, whole, member);
            continue;
        }
        add_claim(brief,
                  (Claim){name, arena_printf(brief->arena, "the offset of %s", member->name),
                          type->place, .ours = member->offset_bits / 8, .extra_bytes = 1},
                  "char it[__builtin_offsetof(__typeof__(%s), %s) + 1]", object, member->name);
        const Type *inner = type_element(member->type);
        if (type_is_record(inner) && !type_name(inner))
            claim_type(brief, inner, arena_printf(brief->arena, "%s.%s", name, member->name));
    }
}

/* The array's length is the compiler's own value of the bound, and so of pad less payload. */
static void claim_pad(Brief *brief, const Pad *pad, const char *object)
{
    const Type *wrapper = pad->wrapper_type;
    for (uint32_t i = 0; i < wrapper->count; i++) {
        if (g_strcmp0(wrapper->members[i].name, pad->member) != 0)
            continue;
        uint64_t bytes =
            pad->kind == PAD_UNION ? pad->pad_bytes : (uint64_t)MAX(pad_free_bytes(pad), 0);
        const Type *array = type_plain(type_as_c_array(wrapper->members[i].type));
        /* A bound that divides by an element's size rounds, and a guarded one keeps an element. */
        uint64_t real = type_size(array);
        if (MAX(real, bytes) - MIN(real, bytes) <
            type_size(array->target) + (pad_free_bytes(pad) <= 0))
            bytes = real;
        add_claim(brief,
                  (Claim){pad->wrapper, arena_printf(brief->arena, "the size of %s", pad->member),
                          pad->place, .ours = bytes, .extra_bytes = 1},
                  "char it[sizeof(%s.%s) + 1]", object, pad->member);
    }
}

static bool ask_pahole(const Unit *unit, Brief *brief, GError **error)
{
    g_autoptr(Scratch) scratch = scratch_new(error);
    const char *object = scratch ? unit_compile(unit, brief->probes->str, scratch, error) : NULL;
    g_autoptr(GHashTable) figures = object ? pahole_figures(object, error) : NULL;
    if (!figures)
        return false;
    EACH (Claim, claim, brief->claims) {
        const uint64_t *figure = g_hash_table_lookup(figures, claim->key);
        if (!figure)
            return fail(error, "pahole does not give %s in %s", claim->what, claim->subject);
        claim->theirs = *figure - claim->extra_bytes;
    }
    return true;
}

static void report_unverified(const HeaderJob *job, const char *subject, Place place,
                              const char *cause)
{
    findings_add(job->findings, RULE_VERIFY_UNAVAILABLE, job->model, subject, place,
                 "the figures cannot be verified (%s)", cause);
}

void verify_unit(const HeaderJob *job, const Unit *unit, guint first_type, guint first_pad)
{
    Model *model = job->model;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) probes = g_string_new("");
    g_autoptr(GHashTable) objects = objects_of_types(model, first_type);
    Brief brief = {arena, arena_list(arena), probes, objects};
    append_member_undefs(probes, model, first_type);
    for (guint i = first_type; i < model->types->len; i++) {
        const Type *type = model->types->pdata[i];
        if (type_name(type))
            claim_type(&brief, type, type_name(type));
    }
    for (guint i = first_pad; i < model->pads->len; i++) {
        const Pad *pad = model->pads->pdata[i];
        /* An overflowed wrapper has no layout to confirm; its payload has its own claims. */
        if (pad->unknown || !pad->member ||
            (pad_free_bytes(pad) < 0 && type_unknown(pad->wrapper_type)))
            continue;
        const char *object = g_hash_table_lookup(objects, pad->wrapper_type);
        if (object)
            claim_pad(&brief, pad, object);
        else
            report_unverified(job, pad->wrapper, pad->place,
                              "the wrapper has no name to ask the compiler by");
    }
    g_autoptr(GError) error = NULL;
    if (brief.claims->len > 0 && !ask_pahole(unit, &brief, &error)) {
        report_unverified(job, job->target->name, (Place){0}, error->message);
        return;
    }
    const char *reported = NULL;
    EACH (const Claim, claim, brief.claims) {
        model->verified_figures += claim->ours == claim->theirs;
        if (claim->ours == claim->theirs || claim->subject == reported)
            continue;
        reported = claim->subject;
        findings_add(job->findings, RULE_VERIFY_MISMATCH, model, claim->subject, claim->place,
                     "in %s, %s is %" PRIu64 " by abicheck and %" PRIu64
                     " by the compiler and pahole",
                     claim->subject, claim->what, claim->ours, claim->theirs);
    }
}

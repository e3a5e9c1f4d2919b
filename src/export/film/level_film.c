#include "export/film/level_film.h"

#include "base/error.h"
#include "export/film/film.h"
#include "export/film/loop_length.h"
#include "frame/view_index.h"
#include "paint/cpu_painter.h"

enum { STRIP_ROWS = 64 };

/* One for each worker. */
typedef struct {
    Stage *stage;
    CpuPainter *painter;
    GError *error;
    GPtrArray *animations; /* that it has drawn in the first picture; NULL after that */
    double shortest_wait;  /* until the strip at hand changes, in milliseconds */
} StripPainter;

typedef struct {
    const Scene *scene;
    const View *view;
    const RenderSettings *settings;
    Workers *workers;
    StripPainter *painters;

    Canvas picture;
    int64_t time; /* that it shows, in milliseconds of the film */
    int strip_count;
    double *due; /* for each strip, the time from which it is out of date */
} Job;

static void note_animation(void *context, const Animation *animation, double time)
{
    StripPainter *painter = context;
    double wait = animation_next_change(animation, time) - time;
    if (isinf(wait))
        return;
    painter->shortest_wait = lesser(painter->shortest_wait, wait);
    if (painter->animations)
        g_ptr_array_add(painter->animations, (void *)animation);
}

static Rect rows_of_strip(const Job *job, int strip)
{
    int top = strip * STRIP_ROWS;
    return (Rect){0, top, job->picture.width, MIN(STRIP_ROWS, job->picture.height - top)};
}

static void paint_strip(void *context, int strip, int worker)
{
    const Job *job = context;
    StripPainter *painter = &job->painters[worker];
    if (job->due[strip] > (double)job->time || painter->error || job->settings->should_stop())
        return;
    Rect rows = rows_of_strip(job, strip);
    View part = *job->view;
    part.size.height = rows.height;
    part.transform.origin.y -= rows.y;
    part.animation_lead += (double)job->time;
    painter->shortest_wait = INFINITY;
    view_draw(painter->stage, job->scene, &part);
    if (stage_is_within_limits(painter->stage, &painter->error))
        cpu_painter_paint(painter->painter, &painter->stage->frame,
                          canvas_part(job->picture, rows));
    /* A little early, so that rounding never makes a change a millisecond late. */
    job->due[strip] = (double)job->time + painter->shortest_wait - 1e-4;
}

static bool add_picture(Job *job, Film *film, int64_t time, GError **error)
{
    const char *path = job->settings->output;
    Rect painted = {0};
    for (int strip = 0; strip < job->strip_count; strip++)
        if (job->due[strip] <= (double)time)
            painted = rect_union(painted, rows_of_strip(job, strip));
    job->time = time;
    workers_run(job->workers, job->strip_count, paint_strip, job);
    for (int i = 0; i < workers_count(job->workers); i++)
        if (job->painters[i].error) {
            g_propagate_prefixed_error(error, g_steal_pointer(&job->painters[i].error),
                                       "cannot draw %s: ", path);
            return false;
        }
    if (job->settings->should_stop())
        return fail(error, "interrupted, so %s was not written", path);
    film_add(film, job->picture, painted, time);
    return true;
}

/* Call it once the first picture has been painted, which finds the animations. */
static int64_t choose_length(const Job *job, Faults *faults)
{
    const RenderSettings *settings = job->settings;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (int i = 0; i < workers_count(job->workers); i++)
        g_ptr_array_extend_and_steal(all, g_steal_pointer(&job->painters[i].animations));
    if (settings->frames > 0)
        return settings->frames * settings->frame_duration;
    LoopLength length = loop_length_of(all);
    if (!length.is_seamless)
        faults_warning(
            faults, FAULT_LIMIT, (Place){job->scene->written->place.file},
            "its animations do not come round together within the limit of %d s, so some "
            "jump where the film repeats, after %d ms; --frames sets another length",
            LIMIT_LOOP_MS / 1000, length.milliseconds);
    return length.milliseconds ? length.milliseconds : settings->frame_duration;
}

static bool has_fixed_rate(const RenderSettings *settings)
{
    return settings->frames > 0 || settings->has_frame_duration;
}

static int64_t time_of_next_picture(const Job *job, int shortest, int64_t length)
{
    if (has_fixed_rate(job->settings))
        return job->time + job->settings->frame_duration;
    double first_due = (double)length;
    for (int strip = 0; strip < job->strip_count; strip++)
        first_due = lesser(first_due, job->due[strip]);
    return MAX(ceil_to_int(first_due), job->time + shortest);
}

static Output *draw_frames(Job *job, Film *film, Faults *faults, GError **error)
{
    if (!add_picture(job, film, 0, error))
        return NULL;
    int shortest = film_format_of(job->settings->output)->shortest_frame_ms;
    int64_t length = choose_length(job, faults);
    for (int64_t time; (time = time_of_next_picture(job, shortest, length)) + shortest <= length;)
        if (!add_picture(job, film, time, error))
            return NULL;
    return film_end(film, length, error);
}

Output *level_film_draw(const Scene *scene, const View *view, const RenderSettings *settings,
                        Faults *faults, GError **error)
{
    Size size = view->size;
    g_autoptr(Film) film =
        film_create(settings->output, size,
                    has_fixed_rate(settings) ? FILM_FRAME_FOR_EACH : FILM_FEWEST_BYTES, error);
    if (!film)
        return NULL;
    g_autoptr(Workers) workers = workers_create((int)settings->threads);
    int count = workers_count(workers);
    g_autofree StripPainter *painters = g_new(StripPainter, (size_t)count);
    for (int i = 0; i < count; i++) {
        painters[i] = (StripPainter){stage_create((Baker){0}), cpu_painter_create(1), NULL,
                                     g_ptr_array_new()};
        painters[i].stage->observer = (AnimationObserver){note_animation, &painters[i]};
    }
    g_autoptr(Image) picture = image_create(size);
    int strip_count = (size.height + STRIP_ROWS - 1) / STRIP_ROWS;
    g_autofree double *due = g_new0(double, (size_t)strip_count);
    g_autoptr(ViewIndex) index = view_index_create(scene, view);
    View indexed = *view;
    indexed.index = index;
    Job job = {scene, &indexed, settings, workers, painters, picture->canvas, 0, strip_count, due};
    Output *output = draw_frames(&job, film, faults, error);
    for (int i = 0; i < count; i++) {
        stage_free(painters[i].stage);
        cpu_painter_free(painters[i].painter);
        g_clear_error(&painters[i].error);
        g_clear_pointer(&painters[i].animations, g_ptr_array_unref);
    }
    return output;
}

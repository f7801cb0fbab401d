lintel_module(formats USES document model rules compile sheet)
